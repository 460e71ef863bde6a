/** Failures, words and small tools, which all the other packages use. */
@NullMarked
package org.orrery.commands.internal.base;

import org.jspecify.annotations.NullMarked;
