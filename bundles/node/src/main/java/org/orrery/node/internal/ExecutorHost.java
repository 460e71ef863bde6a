package org.orrery.node.internal;

import org.orrery.protocol.history.Attempt;

import org.orrery.engine.Regardless;

import org.orrery.protocol.model.UnknownFormat;

import java.io.IOException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Resources;
import org.orrery.api.transport.MessageBus;
import org.orrery.api.transport.MessageBus.Reach;
import org.orrery.api.transport.Peer;
import org.orrery.engine.executor.Executor;
import org.orrery.engine.executor.ExecutorEffect;
import org.orrery.engine.executor.ExecutorEvent;
import org.orrery.protocol.cluster.Patient;
import org.orrery.protocol.cluster.Refusal;
import org.orrery.protocol.history.Rollout;
import org.orrery.protocol.message.AssignmentMap;
import org.orrery.protocol.message.Beacon;
import org.orrery.protocol.message.Briefing;
import org.orrery.protocol.message.Handover;
import org.orrery.protocol.message.Message;
import org.orrery.protocol.message.Will;
import org.orrery.protocol.model.Offer;
import org.orrery.protocol.model.Seconds;
import org.orrery.protocol.model.Uptake;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.metatype.annotations.Designate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Drives the node's executor: feeds it messages and outcomes, and carries out what it asks. */
@Component(
        service = ExecutorHost.class,
        immediate = true,
        configurationPid = "org.orrery.node",
        configurationPolicy = ConfigurationPolicy.REQUIRE)
@Designate(ocd = NodeSettings.class)
public final class ExecutorHost {
    private static final Logger LOG = LoggerFactory.getLogger(ExecutorHost.class);

    /** How often the disk is looked at. */
    private static final Duration CHECK_PERIOD = Duration.ofSeconds(1);

    private static final CompletableFuture<?> AT_ONCE = CompletableFuture.completedFuture(true);

    private final Home home;
    private final Plugins plugins;
    private final Messenger messenger;
    private final MapperHost mapper;
    private final Peers peers;
    private final Executor executor;
    private final EventLoop<ExecutorEvent> loop;
    private final Scribe scribe;
    private final DiskGauge disk;
    private final Fetcher fetcher;
    private final Devices devices;
    private final Ports ports = new Ports();
    private final Diet diet = new Diet();
    private final AttemptRunner runner;
    private final Annexes annexes;
    private final Janitor janitor;
    private final InletRunner inlets;
    private final Courier courier;
    private final Monitor monitor;
    private final List<MessageBus.Subscription> subscriptions;
    private final ScheduledExecutorService offerThread =
            Executors.newSingleThreadScheduledExecutor(Threads.named("offer"));
    private final Runnable onChange = this::renewOfferSoon;
    private final Runnable onDoubt = this::doubtStore;
    private final Runnable onNews = this::heedRoll;
    private volatile NodeSettings settings;
    private volatile boolean draining;
    private volatile boolean hasWork;
    private volatile List<Rollout> rollouts = List.of();
    private volatile @Nullable Uptake uptake;
    private volatile List<String> upgradeNotices = List.of();
    private volatile @Nullable String settingsFault;

    /** That of the last offer. Only the offer's thread touches it. */
    private Offers.@Nullable Condition offered;

    @Activate
    @SuppressWarnings("FutureReturnValueIgnored") // The check runs until its thread is shut down.
    public ExecutorHost(
            NodeSettings settings,
            @Reference Home home,
            @Reference Plugins plugins,
            @Reference Peers peers,
            @Reference Messenger messenger,
            @Reference MapperHost mapper)
            throws IOException {
        this.settings = settings;
        this.home = home;
        this.plugins = plugins;
        this.messenger = messenger;
        this.mapper = mapper;
        loop = new EventLoop<>("executor", home.charter(), this::step);
        try { scribe = new Scribe(home.folder(), ticket -> loop.post(new ExecutorEvent.Synced(ticket))); } catch (UnknownFormat e) { throw Halt.over(e); }
        disk = new DiskGauge(home.folder(), () -> this.settings);
        this.peers = peers;
        fetcher = new Fetcher(home, disk, peers, loop::post);
        devices = new Devices(plugins.deviceAdapters, onChange);
        runner = new AttemptRunner(home, plugins, disk, devices, loop::post);
        annexes =
                new Annexes(
                        home.node(),
                        plugins.annexAdapters,
                        annex ->
                                runner.endLeftovers(
                                        annex, Seconds.of(this.settings.graceSeconds())));
        janitor = new Janitor(home.folder(), home.store(), loop::post);
        inlets = new InletRunner(home, disk, messenger, loop::post);
        courier = new Courier(home.store(), messenger, loop::post);
        Offer nothingYet =
                Offers.of(
                        home.node(),
                        settings,
                        Optional.empty(),
                        plugins,
                        Offers.Condition.atStart(settings));
        executor =
                new Executor(
                        nothingYet,
                        home.folder().countBoot(),
                        home.charter(),
                        Executor.USUAL_FETCHES,
                        scribe.takeRecovered(),
                        new SecureRandom().nextLong(),
                        System.nanoTime());
        subscriptions = listen();
        // The first step says which attempts survive, and that must be known before an adapter ends
        // the rest.
        step(System.nanoTime(), List.of());
        monitor =
                new Monitor(
                        home.folder().attempts(),
                        disk,
                        runner,
                        new LinkWatch(
                                plugins.linkEstimators,
                                peers,
                                this::neighbourhood,
                                () -> this.settings.probeSeconds()),
                        plugins.forecasters,
                        () -> this.settings.windowSeconds(),
                        loop::isDozing,
                        vitals -> loop.offer(new ExecutorEvent.Measured(vitals)));
        home.store().watch(onDoubt);
        plugins.kinds().forEach(kind -> kind.watch(onChange));
        devices.start();
        onChange.run();
        offerThread.scheduleWithFixedDelay(
                this::checkCondition, 0, CHECK_PERIOD.toMillis(), TimeUnit.MILLISECONDS);
        loop.start();
        home.passport().watch(onNews);
        onNews.run();
    }

    @Modified
    void modified(NodeSettings changed) {
        settings = changed;
        onChange.run();
    }

    /**
     * Ends no task: the next executor, or the command that stops the cluster, finds what is left.
     */
    @Deactivate
    void deactivate() throws IOException {
        plugins.kinds().forEach(kind -> kind.unwatch(onChange));
        home.store().unwatch(onDoubt);
        home.passport().unwatch(onNews);
        subscriptions.forEach(MessageBus.Subscription::close);
        standDown();
        devices.close();
        ports.close();
        offerThread.shutdownNow();
        monitor.close();
        inlets.close();
        courier.close();
        fetcher.close();
        janitor.close();
        scribe.close();
        runner.close();
    }

    /** The mapper whose map this node follows. */
    Optional<Peer> mapper() throws Refusal {
        return loop.ask(now -> executor.mapper());
    }

    /** It holds until the node next starts. */
    void setDraining(boolean isDraining) {
        draining = isDraining;
        onChange.run();
    }

    NodeSettings settings() {
        return settings;
    }

    /** Why those make no offer, if they make none. */
    Optional<String> settingsFault() {
        return Optional.ofNullable(settingsFault);
    }

    /** Those that the node knows of, in their order. */
    List<Rollout> rollouts() {
        return rollouts;
    }

    /** As {@link Patient#announce}. */
    void announce(@Nullable Uptake news, List<String> notices) {
        if (!Objects.equals(news, uptake) || !notices.equals(upgradeNotices)) {
            uptake = news;
            upgradeNotices = notices;
            onChange.run();
        }
    }

    private List<MessageBus.Subscription> listen() {
        return List.of(
                messenger.listen(AssignmentMap.class, Reach.ONE, this::receive, connected -> {}),
                messenger.listen(Briefing.class, Reach.ONE, this::receive, connected -> {}),
                messenger.listen(Handover.class, Reach.ONE, this::receive, connected -> {}),
                messenger.listen(Will.class, Reach.EVERY, this::receive, connected -> {}),
                messenger.listen(
                        Beacon.class,
                        Reach.EVERY,
                        this::receive,
                        connected -> loop.post(new ExecutorEvent.ConnectionChanged(connected))));
    }

    private Optional<LinkWatch.View> neighbourhood() {
        try {
            return Optional.of(
                    loop.ask(now -> new LinkWatch.View(executor.peers(), executor.hasWork())));
        } catch (Refusal busy) {
            return Optional.empty();
        }
    }

    private void doubtStore() {
        loop.offer(new ExecutorEvent.StoreInDoubt());
    }

    private void heedRoll() {
        loop.post(new ExecutorEvent.CharterChanged(home.charter()));
        mapper.amend();
        home.passport()
                .expulsion()
                .ifPresent(reason -> Departure.begin(reason, home, plugins, this::standDown));
    }

    private void standDown() {
        loop.close();
        mapper.changeOffice(null);
    }

    private void receive(Message message) {
        if (message instanceof AssignmentMap map) {
            List<Peer> members = map.nodes().stream().map(AssignmentMap.Seat::peer).toList();
            peers.meet(members, map.sender());
            home.passport().locate(members);
        }
        loop.offer(new ExecutorEvent.Received(message));
    }

    private void step(long nowNanos, List<ExecutorEvent> events) {
        Regardless.forEach(executor.step(nowNanos, events), this::carryOut);
        rollouts = executor.rollouts();
        hasWork = executor.hasWork();
        loop.setDozing(executor.mayDoze());
    }

    private void carryOut(ExecutorEffect effect) {
        if (effect instanceof ExecutorEffect.Journal write) {
            scribe.write(write);
        } else if (effect instanceof ExecutorEffect.Send send) {
            messenger.send(send.message(), send.reach());
        } else if (effect instanceof ExecutorEffect.UseBroker use) {
            messenger.prefer(use.broker());
        } else if (effect instanceof ExecutorEffect.ChangeOffice change) {
            mapper.changeOffice(change.office());
        } else if (effect instanceof ExecutorEffect.Fetch fetch) {
            fetcher.fetch(fetch.cargo(), fetch.peers());
        } else if (effect instanceof ExecutorEffect.CancelFetch cancel) {
            fetcher.cancel(cancel.cargo());
        } else if (effect instanceof ExecutorEffect.Audit audit) {
            janitor.audit(audit.assets());
        } else if (effect instanceof ExecutorEffect.Collect collect) {
            janitor.collect(collect);
        } else if (effect instanceof ExecutorEffect.OpenInlets open) {
            inlets.open(open.inlets());
        } else if (effect instanceof ExecutorEffect.Acknowledge acknowledged) {
            inlets.acknowledge(acknowledged.lot());
        } else if (effect instanceof ExecutorEffect.Deliver order) {
            courier.deliver(order);
        } else if (effect instanceof ExecutorEffect.SetAside aside) {
            janitor.setAside(aside.mission(), aside.reject());
        } else {
            attendToAttempt(effect);
        }
    }

    private void attendToAttempt(ExecutorEffect effect) {
        if (effect instanceof ExecutorEffect.Start start) {
            janitor.starting(start.attempt().task().job());
            ports.release(start.attempt().assignment());
            runner.start(start, start.attempt().member().isInAnnex() ? scribe.synced() : AT_ONCE);
        } else if (effect instanceof ExecutorEffect.Resume resume) {
            runner.resume(resume.attempts());
        } else if (effect instanceof ExecutorEffect.Stop stop) {
            runner.stop(stop.assignment(), stop.graceSeconds());
        } else if (effect instanceof ExecutorEffect.AllowCheckpoint allow) {
            runner.allowCheckpoint(allow.assignment());
        } else if (effect instanceof ExecutorEffect.Merge merge) {
            runner.merge(merge);
        } else if (effect instanceof ExecutorEffect.ClaimPort claim) {
            ports.claim(claim.assignment(), Offers.urls(settings))
                    .ifPresent(
                            address ->
                                    loop.post(
                                            new ExecutorEvent.PortClaimed(
                                                    claim.assignment(), address)));
        } else if (effect instanceof ExecutorEffect.ReleasePort release) {
            ports.release(release.assignment());
        } else if (effect instanceof ExecutorEffect.Tidy tidy) {
            tidy(tidy.attempt());
        }
    }

    private void tidy(Attempt ended) {
if (ended.output() == null && disk.fault().or(scribe::fault).isPresent()) {
// Its folder may be what has filled the disk, and so keeps its end out of the journal.
runner.tidy(ended);
} else {
scribe.afterWrites(() -> runner.tidy(ended));
}}

private Offers.Condition condition() {
        return new Offers.Condition(
                Offers.urls(settings),
                draining,
                disk.fault().or(scribe::fault).orElse(null),
                devices.all(),
                annexes.look(),
                Stream.of(
                                Offers.notices(settings),
                                plugins.notices(),
                                scribe.notices(),
                                monitor.notices(),
                                devices.notices(),
                                annexes.notices(),
                                runner.notices(),
                                home.notices(),
                                upgradeNotices,
                                messenger.censor().notices())
                        .flatMap(List::stream)
                        .toList(),
                uptake);
    }

    private void checkCondition() {
        diet.consider(hasWork);
        Offers.Condition condition = condition();
        if (condition.fault() == null) {
            scribe.replenish();
        }
        if (!condition.equals(offered)) {
            renewOffer();
        }
    }

    private void renewOfferSoon() {
        offerThread.execute(this::renewOffer);
    }

    private void renewOffer() {
        NodeSettings current = settings;
        // Taken first, so that if the adapter fails just now, the next check sees a change.
        Offers.Condition condition = condition();
        offered = condition;
        Optional<Resources> found =
                runner.use(current.adapter(), Seconds.of(current.graceSeconds()));
        try {
            loop.post(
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
