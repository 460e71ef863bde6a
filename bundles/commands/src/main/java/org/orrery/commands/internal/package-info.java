/** The root command, which lists the others, and the completion of their words. */
@NullMarked
package org.orrery.commands.internal;

import org.jspecify.annotations.NullMarked;
