package org.orrery.node.internal;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.orrery.api.model.Digest;
import org.orrery.api.transport.MessageBus;
import org.orrery.api.transport.Peer;
import org.orrery.engine.mapper.Mapper;
import org.orrery.engine.mapper.MapperEffect;
import org.orrery.engine.mapper.MapperEvent;
import org.orrery.engine.mapper.Views;
import org.orrery.engine.mission.Listing;
import org.orrery.formats.wire.ArchiveCodec;
import org.orrery.formats.wire.Json;
import org.orrery.node.internal.guard.Plugins;
import org.orrery.node.internal.guard.Threads;
import org.orrery.node.internal.home.EventLoop;
import org.orrery.node.internal.home.Home;
import org.orrery.node.internal.home.Passport;
import org.orrery.node.internal.messages.Messenger;
import org.orrery.node.internal.messages.Notary;
import org.orrery.node.internal.transfer.Peers;
import org.orrery.protocol.cluster.Refusal;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.message.Message;
import org.orrery.protocol.message.Report;
import org.orrery.protocol.message.Will;
import org.orrery.security.Papers;
import org.orrery.store.FileStore;

/**
 * Drives one term's mapper: feeds it reports and plans, publishes what it says, and reads and
 * writes its blobs.
 */
final class Tenure implements AutoCloseable {
    /**
     * How long a request waits here for what is pending, before its sender is told to ask again.
     */
    private static final Duration HOLD = Duration.ofSeconds(2);

    private static final Duration POLL = Duration.ofMillis(10);

    private final Mapper mapper;
    private final Home home;
    private final FileStore store;
    private final Planning planning;
    private final Estimators estimators;
    private final Peers peers;
    private final Messenger messenger;
    private final Notary notary;
    private final Crier crier;
    private final Supplier<Duration> budget;
    private final EventLoop<MapperEvent> loop;

    // The mapper asks for one plan at a time, and one blob for each job.
    private final ExecutorService errands = Executors.newCachedThreadPool(Threads.named("errand"));
    private final List<MessageBus.Subscription> subscriptions;

    /** Starts at once. {@code budget} says how long the scheduler may take. */
    Tenure(
            Mapper mapper,
            Home home,
            Plugins plugins,
            Peers peers,
            Messenger messenger,
            Supplier<Duration> budget) {
        this.mapper = mapper;
        this.home = home;
        this.store = home.store();
        this.loop = new EventLoop<>("mapper", home.charter(), this::step);
        this.estimators = new Estimators(plugins);
        this.planning = new Planning(home.node(), plugins.schedulers, estimators, loop::post);
        this.messenger = messenger;
        this.budget = budget;
        this.peers = peers;
        Passport passport = home.passport();
        notary =
                new Notary(
                        passport.seal(Papers.WARRANTS).orElseThrow(),
                        node -> passport.roll().candidate(node).isPresent(),
                        messenger.censor().drops());
        Consumer<Message> receive =
                message ->
                        loop.offer(
                                new MapperEvent.Received(
                                        message instanceof Report report
                                                ? notary.vet(report)
                                                : message));
        subscriptions =
                List.of(
                        messenger.listen(
                                Will.class, MessageBus.Reach.EVERY, receive, connected -> {}),
                        messenger.listen(
                                Report.class,
                                MessageBus.Reach.EVERY,
                                receive,
                                connected ->
                                        loop.post(new MapperEvent.ConnectionChanged(connected))));
        loop.start();
        crier = new Crier(passport, home.charter(), this);
    }

    Estimators estimators() {
        return estimators;
    }

    void post(MapperEvent event) {
        loop.post(event);
    }

    /** Looks at the mapper's state, once all that was posted before has been handled. */
    <T> T look(Look<T> look) throws Refusal {
        return loop.ask(now -> look.at(mapper.views(), now));
    }

    /** Looks again and again while the answer is pending, for a moment. */
    <T> T patiently(Look<T> look) throws Refusal {
        long endNanos = System.nanoTime() + HOLD.toNanos();
        while (true) {
            try {
                return look(look);
            } catch (Refusal refusal) {
                if (refusal.kind() != Refusal.Kind.PENDING || System.nanoTime() - endNanos >= 0) {
                    throw refusal;
                }
                LockSupport.parkNanos(POLL.toNanos());
            }
        }
    }

    @Override
    public void close() {
        subscriptions.forEach(MessageBus.Subscription::close);
        crier.close();
        planning.close();
        loop.close();
        errands.shutdownNow();
    }

    private void step(long nowNanos, List<MapperEvent> events) {
        for (MapperEffect effect : mapper.step(nowNanos, events)) {
            if (effect instanceof MapperEffect.Publish publish) {
                messenger.send(notary.vouchFor(publish.message()), MessageBus.Reach.EVERY);
            } else if (effect instanceof MapperEffect.Announce announce) {
                messenger.announce("jobs/" + home.node(), Json.bytes(announce.job()));
            } else if (effect instanceof MapperEffect.RequestPlan request) {
                errands.execute(() -> planning.plan(request, budget.get()));
            } else if (effect instanceof MapperEffect.Load load) {
                errands.execute(() -> loop.post(load(load.definition(), load.peers())));
            } else if (effect instanceof MapperEffect.Archive archive) {
                errands.execute(() -> loop.post(write(archive)));
            } else if (effect instanceof MapperEffect.ListResults list) {
                errands.execute(() -> loop.post(list(list)));
            }
        }
    }

    private MapperEvent load(Asset definition, List<Peer> holders) {
        try {
            return new MapperEvent.Loaded(
                    definition,
                    peers.ask(holders, source -> home.definition(definition.digest(), source)));
        } catch (IOException | RuntimeException e) {
            return new MapperEvent.LoadFailed(definition, String.valueOf(e.getMessage()));
        }
    }

    private MapperEvent list(MapperEffect.ListResults request) {
        try {
            List<Listing.File> files = new ArrayList<>();
            for (Digest tree : request.results()) {
                peers.ask(request.peers(), source -> store.list(tree, source))
                        .forEach(
                                file ->
                                        files.add(
                                                new Listing.File(tree, file.path(), file.bytes())));
            }
            return new MapperEvent.Listed(new Listing(request.run(), request.results(), files));
        } catch (IOException | RuntimeException outOfReach) {
            return new MapperEvent.ListingFailed(request.run());
        }
    }

    private MapperEvent write(MapperEffect.Archive request) {
        try {
            Digest blob = store.putDocument(ArchiveCodec.encode(request.archive()));
            return new MapperEvent.Archived(request.ticket(), blob);
        } catch (IOException | RuntimeException e) {
            return new MapperEvent.ArchivingFailed(
                    request.ticket(), String.valueOf(e.getMessage()));
        }
    }

    /** A reading of the mapper's state. */
    interface Look<T> {
        T at(Views views, long nowNanos) throws Refusal;
    }
}
