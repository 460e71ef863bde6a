/** The commands that need no cluster. */
@NullMarked
package org.orrery.commands.internal.offline;

import org.jspecify.annotations.NullMarked;
