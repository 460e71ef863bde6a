/** The {@code jupiter} estimator of durations. */
@NullMarked
package org.orrery.estimator.jupiter.internal;

import org.jspecify.annotations.NullMarked;
