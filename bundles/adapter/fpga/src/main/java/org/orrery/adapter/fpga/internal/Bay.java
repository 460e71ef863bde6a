package org.orrery.adapter.fpga.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.orrery.api.adapter.FpgaDriver;
import org.orrery.api.model.Device;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The FPGAs of one driver. Each driver is looked after by a thread of its own, so one that hangs
 * takes no other's with it.
 */
final class Bay {
    private static final Logger LOG = LoggerFactory.getLogger(Bay.class);

    /** A driver that has not got through a round for this long has its devices taken out of use. */
    static final Duration SILENCE = Duration.ofMinutes(1);

    private final String name;
    private final Supplier<FpgaDriver> activation;
    private final Path shelves;
    private final LongSupplier nanoClock;
    private final Map<String, Berth> berths = new ConcurrentSkipListMap<>();
    private @Nullable FpgaDriver driver;
    private @Nullable String trouble;
    private volatile long roundAtNanos;

    Bay(String name, Supplier<FpgaDriver> activation, Path shelves, LongSupplier nanoClock) {
        this.name = name;
        this.activation = activation;
        this.shelves = shelves;
        this.nanoClock = nanoClock;
        this.roundAtNanos = nanoClock.getAsLong();
    }

    List<Device> devices() {
        boolean isSilent = nanoClock.getAsLong() - roundAtNanos >= SILENCE.toNanos();
        return berths.values().stream()
                .map(
                        each ->
                                each.fabric()
                                        .describe(
                                                each.board().address(),
                                                isSilent
                                                        ? "its driver does not answer"
                                                        : each.board().fault()))
                .toList();
    }

    Optional<Fabric> find(String device) {
        return Optional.ofNullable(berths.get(device)).map(Berth::fabric);
    }

    /** Sees which devices there are, and checks each. */
    void makeRound() throws InterruptedException {
        try {
            if (driver == null) {
                driver = requireNonNull(activation.get(), "it could not be activated");
            }
            count(driver);
            trouble = null;
        } catch (IOException | RuntimeException e) {
            if (!Objects.equals(trouble, e.toString())) {
                trouble = e.toString();
                LOG.warn("The FPGA driver {} offers no devices: {}", name, trouble);
            }
            keepOnly(Set.of(), "its driver failed");
        }
        for (Berth berth : berths.values()) {
            berth.fabric().inspect();
        }
        roundAtNanos = nanoClock.getAsLong();
    }

    void close() {
        keepOnly(Set.of(), "its driver was removed");
    }

    private void count(FpgaDriver active) throws IOException {
        Set<String> present = new HashSet<>();
        for (FpgaDriver.Board board : active.devices()) {
            String device = name + ":" + board.name();
            present.add(device);
            Fabric fabric =
                    find(device)
                            .orElseGet(
                                    () ->
                                            new Fabric(
                                                    active,
                                                    board.name(),
                                                    device,
                                                    shelves.resolve(
                                                            URLEncoder.encode(device, UTF_8)),
                                                    nanoClock));
            berths.put(device, new Berth(board, fabric));
        }
        keepOnly(present, "it has gone");
    }

    private void keepOnly(Set<String> devices, String why) {
        berths.forEach(
                (device, berth) -> {
                    if (!devices.contains(device)) {
                        berths.remove(device);
                        berth.fabric().spoil(why);
                    }
                });
    }

    private record Berth(FpgaDriver.Board board, Fabric fabric) {}
}
