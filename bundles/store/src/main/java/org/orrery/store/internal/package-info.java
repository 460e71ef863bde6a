/** The manifest's format, and the checked reading and writing of blobs and trees. */
@NullMarked
package org.orrery.store.internal;

import org.jspecify.annotations.NullMarked;
