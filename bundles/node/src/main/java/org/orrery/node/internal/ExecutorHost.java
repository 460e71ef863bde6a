package org.orrery.node.internal;

import java.io.IOException;
import java.security.SecureRandom;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.orrery.api.transport.MessageBus;
import org.orrery.api.transport.MessageBus.Reach;
import org.orrery.api.transport.Peer;
import org.orrery.engine.Regardless;
import org.orrery.engine.executor.Executor;
import org.orrery.engine.executor.ExecutorEffect;
import org.orrery.engine.executor.ExecutorEvent;
import org.orrery.node.internal.attempt.AttemptRunner;
import org.orrery.node.internal.attempt.Devices;
import org.orrery.node.internal.attempt.Ports;
import org.orrery.node.internal.guard.Plugins;
import org.orrery.node.internal.home.DiskGauge;
import org.orrery.node.internal.home.EventLoop;
import org.orrery.node.internal.home.Halt;
import org.orrery.node.internal.home.Home;
import org.orrery.node.internal.home.NodeSettings;
import org.orrery.node.internal.items.Courier;
import org.orrery.node.internal.items.InletRunner;
import org.orrery.node.internal.load.Monitor;
import org.orrery.node.internal.messages.Messenger;
import org.orrery.node.internal.transfer.Fetcher;
import org.orrery.node.internal.transfer.LinkWatch;
import org.orrery.node.internal.transfer.Peers;
import org.orrery.protocol.cluster.Refusal;
import org.orrery.protocol.history.Attempt;
import org.orrery.protocol.history.Rollout;
import org.orrery.protocol.message.AssignmentMap;
import org.orrery.protocol.message.Beacon;
import org.orrery.protocol.message.Briefing;
import org.orrery.protocol.message.Handover;
import org.orrery.protocol.message.Message;
import org.orrery.protocol.message.Will;
import org.orrery.protocol.model.Offer;
import org.orrery.protocol.model.UnknownFormat;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.metatype.annotations.Designate;

/** Drives the node's executor: feeds it messages and outcomes, and carries out what it asks. */
@Component(
        service = ExecutorHost.class,
        immediate = true,
        configurationPid = "org.orrery.node",
        configurationPolicy = ConfigurationPolicy.REQUIRE)
@Designate(ocd = NodeSettings.class)
public final class ExecutorHost {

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

    private final Janitor janitor;
    private final InletRunner inlets;
    private final Courier courier;
    private final Monitor monitor;
    private final List<MessageBus.Subscription> subscriptions;
    private final OfferWatch offers;
    private final Runnable onDoubt = this::doubtStore;
    private final Runnable onNews = this::heedRoll;
    private volatile NodeSettings settings;

    private volatile boolean hasWork;
    private volatile List<Rollout> rollouts = List.of();

    @Activate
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
        try {
            scribe =
                    new Scribe(
                            home.folder(), ticket -> loop.post(new ExecutorEvent.Synced(ticket)));
        } catch (UnknownFormat e) {
            throw Halt.over(e);
        }
        disk = new DiskGauge(home.folder(), this::settings);
        this.peers = peers;
        fetcher = new Fetcher(home, disk, peers, loop::post);
        devices = new Devices(plugins.deviceAdapters, this::renewOfferSoon);
        runner = new AttemptRunner(home, plugins, disk, devices, loop::post);

        janitor = new Janitor(home.folder(), home.store(), loop::post);
        inlets = new InletRunner(home, disk, messenger, loop::post);
        courier = new Courier(home.store(), messenger, loop::post);

        executor =
                new Executor(
                        nothingYet(),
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
                        linkWatch(),
                        plugins.forecasters,
                        () -> this.settings.windowSeconds(),
                        loop::isDozing,
                        vitals -> loop.offer(new ExecutorEvent.Measured(vitals)));
        offers =
                new OfferWatch(
                        home,
                        plugins,
                        this::settings,
                        disk,
                        scribe,
                        devices,
                        runner,
                        this::notices,
                        loop::post);
        home.store().watch(onDoubt);
        devices.start();
        offers.start(() -> diet.consider(hasWork));
        loop.start();
        home.passport().watch(onNews);
        onNews.run();
    }

    @Modified
    void modified(NodeSettings changed) {
        settings = changed;
        offers.renewSoon();
    }

    /**
     * Ends no task: the next executor, or the command that stops the cluster, finds what is left.
     */
    @Deactivate
    void deactivate() throws IOException {

        home.store().unwatch(onDoubt);
        home.passport().unwatch(onNews);
        subscriptions.forEach(MessageBus.Subscription::close);
        standDown();
        devices.close();
        ports.close();
        offers.close();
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

    OfferWatch offers() {
        return offers;
    }

    NodeSettings settings() {
        return settings;
    }

    /** Those that the node knows of, in their order. */
    List<Rollout> rollouts() {
        return rollouts;
    }

    private List<String> notices() {
        return Stream.concat(monitor.notices().stream(), messenger.censor().notices().stream())
                .toList();
    }

    private Offer nothingYet() {
        return Offers.of(
                home.node(),
                settings,
                Optional.empty(),
                plugins,
                Offers.Condition.atStart(settings));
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

    private LinkWatch linkWatch() {
        return new LinkWatch(
                plugins.linkEstimators, peers, this::neighbourhood, () -> settings.probeSeconds());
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
        }
    }

    private void renewOfferSoon() {
        offers.renewSoon();
    }
}
