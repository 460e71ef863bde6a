/** One class for each command, and what they share. */
@NullMarked
package org.orrery.commands.internal;

import org.jspecify.annotations.NullMarked;
