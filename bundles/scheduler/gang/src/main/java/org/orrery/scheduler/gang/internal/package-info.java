/** The Dependable Multiprocessor's gang schedulers, and {@code gang-deadline}. */
@NullMarked
package org.orrery.scheduler.gang.internal;

import org.jspecify.annotations.NullMarked;
