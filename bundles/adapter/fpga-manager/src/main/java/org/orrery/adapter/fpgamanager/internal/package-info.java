/** The driver for FPGAs that Linux's FPGA Manager knows. */
@NullMarked
package org.orrery.adapter.fpgamanager.internal;

import org.jspecify.annotations.NullMarked;
