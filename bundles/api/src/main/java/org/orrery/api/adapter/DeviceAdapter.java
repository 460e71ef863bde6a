package org.orrery.api.adapter;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Device;
import org.orrery.api.model.Digest;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Looks after devices that need more than counting, such as FPGAs. The program that uses one is run
 * by the node's {@link Adapter}, and the host gives each device to one attempt at a time.
 */
@ConsumerType
public interface DeviceAdapter {
    /**
     * Its devices as they were last seen. It is asked several times a second, so it should answer
     * at once.
     */
    List<Device> devices();

    /**
     * Gets one of its devices ready for an attempt.
     *
     * @param bitstream null to hand it over as it is
     * @throws IOException if the device cannot be used so; the message is shown to the user
     */
    Claim claim(Device device, @Nullable Bitstream bitstream)
            throws IOException, InterruptedException;

    /**
     * A configuration for a device.
     *
     * @param id what {@link Device#loaded} is to say afterwards
     * @param file which lasts only as long as the attempt
     */
    record Bitstream(Digest id, Path file) {}

    /** One attempt's use of a device. */
    @FunctionalInterface
    @ConsumerType
    interface Claim {
        /**
         * Checks the device now, and says why nothing that it has made since it was claimed can be
         * trusted. The host asks while the attempt runs, and again before it keeps an output.
         */
        Optional<String> fault() throws InterruptedException;
    }
}
