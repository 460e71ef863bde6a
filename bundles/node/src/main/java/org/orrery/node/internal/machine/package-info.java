/** Reads the state of a Linux machine from {@code /proc} and {@code /sys}. */
@NullMarked
package org.orrery.node.internal.machine;

import org.jspecify.annotations.NullMarked;
