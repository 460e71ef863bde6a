/** The {@code transfers} estimator of links. */
@NullMarked
package org.orrery.estimator.transfers.internal;

import org.jspecify.annotations.NullMarked;
