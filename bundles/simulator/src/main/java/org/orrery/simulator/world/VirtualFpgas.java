package org.orrery.simulator.world;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Device;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Node;
import org.orrery.engine.executor.ExecutorEffect;

/** One machine's FPGAs, as their adapter would offer them. */
final class VirtualFpgas {
    private final Map<String, Device> devices = new LinkedHashMap<>();
    private boolean hasDriver = true;

    VirtualFpgas(Node node) {
        node.working(Device.FPGA).forEach(device -> devices.put(device.name(), device));
    }

    List<Device> all() {
        return devices.values().stream()
                .map(
                        device ->
                                changed(
                                        device,
                                        device.loaded(),
                                        0,
                                        hasDriver ? null : "its driver is missing"))
                .toList();
    }

    boolean hasDriver() {
        return hasDriver;
    }

    void setDriver(boolean isInstalled) {
        hasDriver = isInstalled;
        devices.replaceAll((name, device) -> changed(device, null, 0, null));
    }

    /** Each is found upset, and scrubbed. */
    void upset() {
        devices.replaceAll((name, device) -> changed(device, device.loaded(), 1, null));
    }

    /** Loads those of an attempt that lack its bitstream, and returns how long that takes. */
    double load(ExecutorEffect.Start start) {
        Digest bitstream = start.bitstream() == null ? null : start.bitstream().id();
        double seconds = 0;
        for (String name : start.attempt().devices().getOrDefault(Device.FPGA, List.of())) {
            Device device = requireNonNull(devices.get(name));
            seconds += device.holds(bitstream) ? 0 : device.loadSeconds();
            devices.put(name, changed(device, bitstream, 0, null));
        }
        return seconds;
    }

    private static Device changed(
            Device device, @Nullable Digest loaded, int moreUpsets, @Nullable String fault) {
        return new Device(
                device.kind(),
                device.name(),
                device.address(),
                loaded,
                device.loadSeconds(),
                device.upsets() + moreUpsets,
                fault);
    }
}
