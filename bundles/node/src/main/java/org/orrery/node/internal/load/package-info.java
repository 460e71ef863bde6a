/** Measures the node's load, and forecasts it. */
@NullMarked
package org.orrery.node.internal.load;

import org.jspecify.annotations.NullMarked;
