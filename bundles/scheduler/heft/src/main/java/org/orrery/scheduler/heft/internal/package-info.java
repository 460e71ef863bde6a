/** The {@code heft} scheduler. */
@NullMarked
package org.orrery.scheduler.heft.internal;

import org.jspecify.annotations.NullMarked;
