/** From the tree of a network file to the model. */
@NullMarked
package org.orrery.formats.files.internal.network;

import org.jspecify.annotations.NullMarked;
