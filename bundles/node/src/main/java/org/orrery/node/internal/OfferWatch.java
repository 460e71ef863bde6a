package org.orrery.node.internal;

import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Resources;
import org.orrery.engine.executor.ExecutorEvent;
import org.orrery.node.internal.attempt.Annexes;
import org.orrery.node.internal.attempt.AttemptRunner;
import org.orrery.node.internal.attempt.Devices;
import org.orrery.node.internal.guard.Plugins;
import org.orrery.node.internal.guard.Threads;
import org.orrery.node.internal.home.DiskGauge;
import org.orrery.node.internal.home.Home;
import org.orrery.node.internal.home.NodeSettings;
import org.orrery.protocol.model.Seconds;
import org.orrery.protocol.model.Uptake;
import org.orrery.protocol.upgrade.Patient;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the executor's offer in step with the node's settings, plug-ins and state, on a thread of
 * its own.
 */
final class OfferWatch implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(OfferWatch.class);
    private static final Duration CHECK_PERIOD = Duration.ofSeconds(1);

    private final Home home;
    private final Plugins plugins;
    private final Supplier<NodeSettings> settings;
    private final DiskGauge disk;
    private final Scribe scribe;
    private final Devices devices;
    private final AttemptRunner runner;
    private final Annexes annexes;
    private final Supplier<List<String>> otherNotices;
    private final Consumer<ExecutorEvent> events;
    private final ScheduledExecutorService thread =
            Executors.newSingleThreadScheduledExecutor(Threads.named("offer"));
    private final Runnable onChange = this::renewSoon;
    private volatile boolean draining;
    private volatile @Nullable Uptake uptake;
    private volatile List<String> upgradeNotices = List.of();
    private volatile @Nullable String settingsFault;

    /** That of the last offer. Only this one's thread touches it. */
    private Offers.@Nullable Condition offered;

    OfferWatch(
            Home home,
            Plugins plugins,
            Supplier<NodeSettings> settings,
            DiskGauge disk,
            Scribe scribe,
            Devices devices,
            AttemptRunner runner,
            Supplier<List<String>> otherNotices,
            Consumer<ExecutorEvent> events) {
        this.home = home;
        this.plugins = plugins;
        this.settings = settings;
        this.disk = disk;
        this.scribe = scribe;
        this.devices = devices;
        this.runner = runner;
        this.otherNotices = otherNotices;
        this.events = events;
        annexes =
                new Annexes(
                        home.node(),
                        plugins.annexAdapters,
                        annex ->
                                runner.endLeftovers(
                                        annex, Seconds.of(settings.get().graceSeconds())));
    }

    /** Makes the first offer. {@code chore} is done before each later look at the node. */
    @SuppressWarnings("FutureReturnValueIgnored") // The check runs until its thread is shut down.
    void start(Runnable chore) {
        plugins.kinds().forEach(kind -> kind.watch(onChange));
        renewSoon();
        thread.scheduleWithFixedDelay(
                () -> {
                    chore.run();
                    check();
                },
                0,
                CHECK_PERIOD.toMillis(),
                TimeUnit.MILLISECONDS);
    }

    void renewSoon() {
        thread.execute(this::renew);
    }

    /** It holds until the node next starts. */
    void setDraining(boolean isDraining) {
        draining = isDraining;
        renewSoon();
    }

    /** Why the settings make no offer, if they make none. */
    Optional<String> settingsFault() {
        return Optional.ofNullable(settingsFault);
    }

    /** As {@link Patient#announce}. */
    void announce(@Nullable Uptake news, List<String> notices) {
        if (!Objects.equals(news, uptake) || !notices.equals(upgradeNotices)) {
            uptake = news;
            upgradeNotices = notices;
            renewSoon();
        }
    }

    @Override
    public void close() {
        plugins.kinds().forEach(kind -> kind.unwatch(onChange));
        thread.shutdownNow();
    }

    private Offers.Condition condition() {
        return new Offers.Condition(
                Offers.urls(settings.get()),
                draining,
                disk.fault().or(scribe::fault).orElse(null),
                devices.all(),
                annexes.look(),
                Stream.of(
                                Offers.notices(settings.get()),
                                plugins.notices(),
                                scribe.notices(),
                                devices.notices(),
                                annexes.notices(),
                                runner.notices(),
                                home.notices(),
                                upgradeNotices,
                                otherNotices.get())
                        .flatMap(List::stream)
                        .toList(),
                uptake);
    }

    private void check() {

        Offers.Condition condition = condition();
        if (condition.fault() == null) {
            scribe.replenish();
        }
        if (!condition.equals(offered)) {
            renew();
        }
    }

    private void renew() {
        NodeSettings current = settings.get();
        // Taken first, so that if the adapter fails just now, the next check sees a change.
        Offers.Condition condition = condition();
        offered = condition;
        Optional<Resources> found =
                runner.use(current.adapter(), Seconds.of(current.graceSeconds()));
        try {
            events.accept(
                    new ExecutorEvent.OfferChanged(
                            Offers.of(home.node(), current, found, plugins, condition)));
            settingsFault = null;
        } catch (IllegalArgumentException e) {
            settingsFault = e.getMessage();
            LOG.error(
                    "The settings of org.orrery.node are not valid, so the last offer stands: {}",
                    e.getMessage());
        }
    }
}
