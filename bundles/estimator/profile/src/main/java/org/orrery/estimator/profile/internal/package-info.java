/** The {@code profile} estimator of durations. */
@NullMarked
package org.orrery.estimator.profile.internal;

import org.jspecify.annotations.NullMarked;
