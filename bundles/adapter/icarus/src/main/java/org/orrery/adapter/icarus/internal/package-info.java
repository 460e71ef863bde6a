/** The driver for emulated FPGA boards, which run Verilog in Icarus Verilog. */
@NullMarked
package org.orrery.adapter.icarus.internal;

import org.jspecify.annotations.NullMarked;
