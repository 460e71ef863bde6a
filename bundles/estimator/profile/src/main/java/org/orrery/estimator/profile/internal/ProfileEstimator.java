package org.orrery.estimator.profile.internal;

import java.util.OptionalDouble;
import org.orrery.api.PluginName;
import org.orrery.api.estimate.DurationEstimator;
import org.orrery.api.estimate.Prospect;
import org.orrery.api.model.Footprint;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.propertytypes.ServiceRanking;

/**
 * Stretches a task's unloaded time by the share of the cores that its threads will get. Only the
 * time in which it wants a core is stretched; its sleep takes as long as ever.
 */
@Component
@PluginName("profile")
@ServiceRanking(-1)
public final class ProfileEstimator implements DurationEstimator {
    @Override
    public OptionalDouble seconds(Prospect prospect) {
        Footprint alone = prospect.alone();
        double coresAlone = Math.min(alone.threads(), prospect.cores().whole());
        double stretch = coresAlone / meanShare(prospect);
        return OptionalDouble.of(alone.seconds() + alone.busySeconds() * (stretch - 1));
    }

    /** Rivals come whole: half of one is one that is there for half of the time. */
    private static double meanShare(Prospect prospect) {
        Double threadsPerGroup = prospect.cores().threadsPerGroup();
        double rivals =
                prospect.load().expected().runQueue()
                        / (threadsPerGroup == null ? 1 : threadsPerGroup);
        double fewer = Math.floor(rivals);
        double oneMore = rivals - fewer;
        return (1 - oneMore) * share(prospect, fewer) + oneMore * share(prospect, fewer + 1);
    }

    /** The cores that the task gets while it is busy, beside this many threads or groups. */
    private static double share(Prospect prospect, double rivals) {
        double cores = prospect.cores().count();
        double threads = prospect.alone().threads();
        // Nothing says what its companions will be, so they are taken to be like itself.
        double tasks = 1 + prospect.companions() * prospect.alone().busyShare();
        Double threadsPerGroup = prospect.cores().threadsPerGroup();
        if (threadsPerGroup == null) {
            return threads * Math.min(1, cores / (tasks * threads + rivals));
        }
        // Groups share alike, but one with few threads leaves what it cannot use to the others.
        double alike = cores / (tasks + rivals);
        double leftOver = (cores - rivals * threadsPerGroup) / tasks;
        return Math.min(threads, Math.max(alike, leftOver));
    }
}
