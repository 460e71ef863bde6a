/** What each command stands on: the options that all share, and the way to the user. */
@NullMarked
package org.orrery.commands.internal.shell;

import org.jspecify.annotations.NullMarked;
