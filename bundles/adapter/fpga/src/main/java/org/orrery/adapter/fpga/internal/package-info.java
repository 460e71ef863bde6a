/**
 * The {@code fpga} adapter, which loads, checks and scrubs the devices of the installed drivers.
 */
@NullMarked
package org.orrery.adapter.fpga.internal;

import org.jspecify.annotations.NullMarked;
