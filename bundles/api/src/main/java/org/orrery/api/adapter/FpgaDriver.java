package org.orrery.api.adapter;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Configures one family of FPGAs, for the {@code fpga} adapter. That decides when to load, check
 * and scrub, and makes one call for a device at a time.
 */
@ConsumerType
public interface FpgaDriver {
    /** The devices that are there now. */
    List<Board> devices() throws IOException;

    /**
     * Replaces all of a device's configuration. Loading the same bitstream again scrubs it.
     *
     * @throws IOException if that fails; the message is shown to the user
     */
    void load(String device, Path bitstream) throws IOException, InterruptedException;

    /** What is wrong with the configuration of a device that has been loaded, if anything. */
    Optional<String> check(String device) throws IOException, InterruptedException;

    /**
     * One device.
     *
     * @param name tells it from this driver's others
     * @param address how a program reaches it, as a task finds it in {@code ORRERY_DEVICE}
     * @param fault why it cannot be loaded at all, if it cannot
     */
    record Board(String name, String address, @Nullable String fault) {}
}
