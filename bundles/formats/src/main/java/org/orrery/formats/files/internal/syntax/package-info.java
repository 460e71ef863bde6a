/** From bytes to a tree of placed values, within the limits. */
@NullMarked
package org.orrery.formats.files.internal.syntax;

import org.jspecify.annotations.NullMarked;
