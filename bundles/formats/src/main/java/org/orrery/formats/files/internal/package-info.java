/** From bytes to a tree of placed values, and from that tree to the model. */
@NullMarked
package org.orrery.formats.files.internal;

import org.jspecify.annotations.NullMarked;
