/** The {@code linear} forecaster. */
@NullMarked
package org.orrery.estimator.linear.internal;

import org.jspecify.annotations.NullMarked;
