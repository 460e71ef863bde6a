/** From the tree of a mission file to the model. */
@NullMarked
package org.orrery.formats.files.internal.mission;

import org.jspecify.annotations.NullMarked;
