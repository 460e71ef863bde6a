/** The {@code bilstm} forecaster. */
@NullMarked
package org.orrery.estimator.bilstm.internal;

import org.jspecify.annotations.NullMarked;
