/** The {@code olsr} estimator of links. */
@NullMarked
package org.orrery.estimator.olsr.internal;

import org.jspecify.annotations.NullMarked;
