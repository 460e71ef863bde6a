package org.orrery.node.internal.machine;

import java.util.OptionalDouble;

/** The memory and the charge that are left to the node. */
public record Reserves(Kernel kernel) {
    private static final String SUPPLIES = "sys/class/power_supply";

    /** The most memory that the node's control groups allow it. */
    public long memoryLimitBytes() {
        return ControlGroup.of(kernel, "proc/self", "memory").memoryLimitBytes();
    }

    /** What a new task could take before anything is swapped out or killed. */
    public long freeMemoryBytes() {
        long available =
                Kernel.whole(Kernel.after("MemAvailable:", kernel.text("proc/meminfo"))).orElse(0)
                        * 1024;
        return Math.min(
                available, ControlGroup.of(kernel, "proc/self", "memory").freeMemoryBytes());
    }

    /** The mean charge of the machine's batteries, from 0 to 1. That of a mouse does not count. */
    public OptionalDouble battery() {
        return kernel.names(SUPPLIES).stream()
                .map(name -> SUPPLIES + "/" + name)
                .filter(
                        supply ->
                                kernel.text(supply + "/type").equals("Battery")
                                        && !kernel.text(supply + "/scope").equals("Device"))
                .flatMapToLong(supply -> kernel.number(supply + "/capacity").stream())
                .mapToDouble(percent -> percent / 100.0)
                .average();
    }
}
