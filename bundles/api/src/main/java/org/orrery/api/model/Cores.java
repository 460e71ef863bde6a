package org.orrery.api.model;

import org.jspecify.annotations.Nullable;

/**
 * The cores that a node may use, and how its kernel shares them.
 *
 * @param count which a quota can make a fraction
 * @param threadsPerGroup null if every thread gets an equal share. Linux often shares among
 *     sessions or control groups instead. Each task is then one group, and this is how many threads
 *     of the background's run queue make another
 */
public record Cores(double count, @Nullable Double threadsPerGroup) {
    /** How many threads can run at one moment. A quota then holds them all back alike. */
    public int whole() {
        return (int) Math.ceil(count);
    }
}
