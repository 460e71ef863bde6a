/** The checks of {@code doctor}. */
@NullMarked
package org.orrery.commands.internal.doctor;

import org.jspecify.annotations.NullMarked;
