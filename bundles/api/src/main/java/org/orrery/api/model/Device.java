package org.orrery.api.model;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * One of a node's devices, which one attempt holds at a time.
 *
 * @param name tells it from the node's others of its kind
 * @param address what a task that holds it finds in {@code ORRERY_DEVICE}
 * @param loaded the shipped bitstream that it is configured with, if any
 * @param loadSeconds how long loading another is expected to take
 * @param upsets how often its configuration has been found damaged
 * @param fault why it cannot be used, if it cannot
 */
public record Device(
        String kind,
        String name,
        String address,
        @Nullable Digest loaded,
        double loadSeconds,
        long upsets,
        @Nullable String fault) {
    /** The kind that a mode's {@code fpga} members hold. */
    public static final String FPGA = "fpga";

    public Device {
        requireNonNull(kind, "kind");
        requireNonNull(name, "name");
        requireNonNull(address, "address");
        loadSeconds = Figures.measured("loadSeconds", loadSeconds);
    }

    /** One of which nothing is known but its place among those that a node counts, from 0. */
    public static Device numbered(String kind, int number) {
        String name = Integer.toString(number);
        return new Device(kind, name, name, null, 0, 0, null);
    }

    /** Whether it can be handed to a task. */
    public boolean works() {
        return fault == null;
    }

    /** Whether it can be used for this bitstream as it is. */
    public boolean holds(@Nullable Digest bitstream) {
        return loaded != null && loaded.equals(bitstream);
    }
}
