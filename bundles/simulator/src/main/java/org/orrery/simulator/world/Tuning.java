package org.orrery.simulator.world;

import java.time.Duration;
import org.orrery.api.model.Network;
import org.orrery.engine.executor.Executor;
import org.orrery.engine.mapper.MapperSettings;

/**
 * The settings of a simulated cluster's nodes.
 *
 * @param slowness how many times rarer than on real nodes reports, beacons and idle steps are
 * @param fetchesAtOnce how many transfers of one kind a node has under way
 */
public record Tuning(MapperSettings mapper, int slowness, int fetchesAtOnce) {
    /** As on real nodes. */
    public static final Tuning STANDARD =
            new Tuning(MapperSettings.STANDARD, 1, Executor.USUAL_FETCHES);

    /** The shipped settings, with another period. A network with no links has free transfers. */
    public static MapperSettings mapperOn(Network network, Duration reviewPeriod) {
        MapperSettings standard = MapperSettings.STANDARD;
        return new MapperSettings(
                reviewPeriod,
                network.links().isEmpty()
                        ? Double.POSITIVE_INFINITY
                        : standard.assumedBytesPerSecond(),
                standard.keepJobs(),
                standard.keepFor());
    }
}
