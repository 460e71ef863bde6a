/** The {@code search} scheduler. */
@NullMarked
package org.orrery.scheduler.search.internal;

import org.jspecify.annotations.NullMarked;
