package org.orrery.adapter.fpga.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.adapter.DeviceAdapter;
import org.orrery.api.adapter.FpgaDriver;
import org.orrery.api.model.Device;
import org.orrery.api.model.Digest;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One FPGA: what it is configured with, and whether that is still so. Calls to its driver are made
 * one at a time.
 */
final class Fabric {
    private static final Logger LOG = LoggerFactory.getLogger(Fabric.class);

    /**
     * How long one that could not be checked or scrubbed is out of use, before it gets another
     * chance.
     */
    static final Duration REST = Duration.ofMinutes(1);

    /** What loading is taken to last until it has been timed. */
    private static final double FIRST_LOAD_SECONDS = 1;

    private final FpgaDriver driver;
    private final String board;
    private final String name;
    private final Path shelf;
    private final LongSupplier nanoClock;

    /** Claims share this until the configuration changes, and then learn from it why. */
    private volatile CompletableFuture<String> spoiled = new CompletableFuture<>();

    private volatile @Nullable Digest loaded;
    private volatile double loadSeconds = FIRST_LOAD_SECONDS;
    private final AtomicLong upsets = new AtomicLong();
    private volatile @Nullable String fault;
    private long faultAtNanos;

    /** The copy of the loaded bitstream that it is scrubbed from. */
    private @Nullable Path golden;

    /**
     * One that is taken to hold nothing of use.
     *
     * @param board what its driver calls it
     * @param shelf a folder of its own
     */
    Fabric(FpgaDriver driver, String board, String name, Path shelf, LongSupplier nanoClock) {
        this.driver = driver;
        this.board = board;
        this.name = name;
        this.shelf = shelf;
        this.nanoClock = nanoClock;
    }

    /** It never waits for the driver. */
    Device describe(String address, @Nullable String otherFault) {
        return new Device(
                Device.FPGA,
                name,
                address,
                loaded,
                loadSeconds,
                upsets.get(),
                otherFault != null ? otherFault : fault);
    }

    synchronized DeviceAdapter.Claim claim(DeviceAdapter.@Nullable Bitstream bitstream)
            throws IOException, InterruptedException {
        inspect();
        if (fault != null) {
            throw new IOException(fault);
        }
        if (bitstream == null) {
            // The task may load it with anything.
            forget("it was handed to another task");
        } else {
            if (golden == null || Files.mismatch(golden, bitstream.file()) >= 0) {
                configure(bitstream.file());
            }
            loaded = bitstream.id();
        }
        CompletableFuture<String> term = spoiled;
        return () -> {
            if (!term.isDone()) {
                inspect();
            }
            return term.isDone() ? Optional.of(term.join()) : Optional.empty();
        };
    }

    /** Checks a loaded device, and scrubs it if it has been upset. */
    synchronized void inspect() throws InterruptedException {
        if (fault != null && nanoClock.getAsLong() - faultAtNanos >= REST.toNanos()) {
            fault = null;
        }
        Path image = golden;
        try {
            Optional<String> upset = image == null ? Optional.empty() : driver.check(board);
            if (image != null && upset.isPresent()) {
                upsets.incrementAndGet();
                spoil("an upset was found (" + upset.get() + ")");
                load(image);
                LOG.warn("The FPGA {} was upset, and has been scrubbed: {}", name, upset.get());
            }
        } catch (IOException | RuntimeException e) {
            String cause = "it could not be checked and scrubbed: " + e.getMessage();
            LOG.warn("The FPGA {} is out of use: {}", name, cause);
            forget(cause);
            faultAtNanos = nanoClock.getAsLong();
            fault = cause;
        }
    }

    /** Voids the claims that there are, without waiting for the driver. */
    void spoil(String why) {
        CompletableFuture<String> term = spoiled;
        spoiled = new CompletableFuture<>();
        term.complete(why);
    }

    private void forget(String why) {
        spoil(why);
        golden = null;
        loaded = null;
    }

    private void configure(Path bitstream) throws IOException, InterruptedException {
        forget("it was loaded with another bitstream");
        try (Stream<Path> earlier = Files.list(Files.createDirectories(shelf))) {
            for (Path file : earlier.toList()) {
                Files.delete(file);
            }
        }
        // Under its own name, which the driver's messages may give.
        Path copy = Files.copy(bitstream, shelf.resolve(bitstream.getFileName()));
        long beganNanos = nanoClock.getAsLong();
        load(copy);
        loadSeconds = (nanoClock.getAsLong() - beganNanos) / 1e9;
        golden = copy;
        LOG.info("The FPGA {} has been loaded with {}", name, bitstream.getFileName());
    }

    private void load(Path image) throws IOException, InterruptedException {
        driver.load(board, image);
        Optional<String> flaw = driver.check(board);
        if (flaw.isPresent()) {
            throw new IOException("it is still unsound after loading: " + flaw.get());
        }
    }
}
