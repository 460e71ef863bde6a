package org.orrery.node.internal.attempt;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.orrery.api.adapter.DeviceAdapter;
import org.orrery.api.model.Device;
import org.orrery.node.internal.guard.Plugin;
import org.orrery.node.internal.guard.PluginSet;
import org.orrery.node.internal.guard.Threads;

/** The devices of the installed device adapters, and attempts' claims on them. */
public final class Devices implements AutoCloseable {
    private static final Duration LOOK_PERIOD = Duration.ofMillis(250);

    /** Loading a large FPGA through a slow port can take a minute. */
    private static final Duration LOAD_LIMIT = Duration.ofMinutes(2);

    private final PluginSet<DeviceAdapter> adapters;
    private final Runnable onChange;
    private final ScheduledExecutorService thread =
            new ScheduledThreadPoolExecutor(
                    1, Threads.named("devices"), new ThreadPoolExecutor.DiscardPolicy());
    private final Runnable onAdapters = this::rescheduleSoon;
    private @Nullable Future<?> looks;
    private volatile Sight sight = new Sight(Map.of(), List.of());

    public Devices(PluginSet<DeviceAdapter> adapters, Runnable onChange) {
        this.adapters = adapters;
        this.onChange = onChange;
    }

    public void start() {
        adapters.watch(onAdapters);
        rescheduleSoon();
    }

    private void rescheduleSoon() {
        thread.execute(this::reschedule);
    }

    /** Most nodes have no adapter, and then there is nothing to look at. */
    private void reschedule() {
        if (looks != null) {
            looks.cancel(false);
        }
        look();
        looks =
                adapters.all().isEmpty()
                        ? null
                        : thread.scheduleWithFixedDelay(
                                this::look,
                                LOOK_PERIOD.toMillis(),
                                LOOK_PERIOD.toMillis(),
                                TimeUnit.MILLISECONDS);
    }

    public List<Device> all() {
        return sight.devices().values().stream().flatMap(List::stream).toList();
    }

    /** What an operator should know of them. */
    public List<String> notices() {
        return sight.faults();
    }

    /**
     * Gets an attempt's devices ready. Those that a node merely counts need nothing.
     *
     * @throws IOException if one has gone or cannot be loaded
     */
    List<Check> claim(List<Device> devices, DeviceAdapter.@Nullable Bitstream bitstream)
            throws IOException {
        List<Check> checks = new ArrayList<>();
        for (Device device : devices) {
            String name = device.kind() + " " + device.name();
            Plugin<DeviceAdapter> adapter = adapterOf(device).orElse(null);
            if (adapter == null && !device.kind().equals(Device.FPGA)) {
                continue;
            }
            if (adapter == null) {
                throw new IOException(name + " has no driver");
            }
            try {
                DeviceAdapter.Claim claim =
                        adapter.call(
                                LOAD_LIMIT,
                                service ->
                                        service.claim(
                                                device,
                                                device.kind().equals(Device.FPGA)
                                                        ? bitstream
                                                        : null));
                checks.add(() -> fault(adapter, claim).map(why -> name + " failed: " + why));
            } catch (IOException e) {
                throw new IOException(name + " could not be loaded: " + e.getMessage(), e);
            }
        }
        return checks;
    }

    @Override
    public void close() {
        adapters.unwatch(onAdapters);
        thread.shutdownNow();
    }

    private static Optional<String> fault(
            Plugin<DeviceAdapter> adapter, DeviceAdapter.Claim claim) {
        try {
            // The check may have to wait for a scrub.
            return adapter.call(LOAD_LIMIT, service -> requireNonNull(claim.fault()));
        } catch (IOException e) {
            return Optional.of("it cannot be checked: " + e.getMessage());
        }
    }

    private Optional<Plugin<DeviceAdapter>> adapterOf(Device device) {
        return sight.devices().entrySet().stream()
                .filter(
                        each ->
                                each.getValue().stream()
                                        .anyMatch(
                                                known ->
                                                        known.kind().equals(device.kind())
                                                                && known.name()
                                                                        .equals(device.name())))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    private void look() {
        Map<Plugin<DeviceAdapter>, List<Device>> devices = new LinkedHashMap<>();
        List<String> faults = new ArrayList<>();
        for (Plugin<DeviceAdapter> adapter : adapters.all()) {
            try {
                List<Device> found =
                        adapter.call(Plugin.PROMPTLY, service -> List.copyOf(service.devices()));
                devices.put(adapter, found);
                found.stream()
                        .filter(device -> !device.works())
                        .forEach(
                                device ->
                                        faults.add(
                                                "its "
                                                        + device.kind()
                                                        + " "
                                                        + device.name()
                                                        + " is out of use: "
                                                        + device.fault()));
            } catch (IOException e) {
                faults.add(
                        "the devices of " + adapter.name() + " are not offered: " + e.getMessage());
            }
        }
        Sight next = new Sight(devices, faults);
        if (!next.equals(sight)) {
            sight = next;
            onChange.run();
        }
    }

    /** Looks at one claimed device, and says why what it has made cannot be trusted. */
    interface Check {
        Optional<String> fault();
    }

    private record Sight(Map<Plugin<DeviceAdapter>, List<Device>> devices, List<String> faults) {}
}
