/** Documents, their parameters and their names, which the readers of all kinds share. */
@NullMarked
package org.orrery.formats.files.internal;

import org.jspecify.annotations.NullMarked;
