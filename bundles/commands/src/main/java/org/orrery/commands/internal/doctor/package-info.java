/** The command {@code doctor}, and its checks. */
@NullMarked
package org.orrery.commands.internal.doctor;

import org.jspecify.annotations.NullMarked;
