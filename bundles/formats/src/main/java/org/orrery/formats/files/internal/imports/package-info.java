/** From other tools' trees to Orrery's own. */
@NullMarked
package org.orrery.formats.files.internal.imports;

import org.jspecify.annotations.NullMarked;
