/**
 * The options that commands of several subjects take, and the files and plug-ins that those name.
 */
@NullMarked
package org.orrery.commands.internal.options;

import org.jspecify.annotations.NullMarked;
