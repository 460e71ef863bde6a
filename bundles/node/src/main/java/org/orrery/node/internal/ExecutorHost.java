package org.orrery.node.internal;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.orrery.api.cluster.Refusal;
import org.orrery.api.message.AssignmentMap;
import org.orrery.api.message.Handover;
import org.orrery.api.message.Message;
import org.orrery.api.message.Offer;
import org.orrery.api.model.Resources;
import org.orrery.api.transport.MessageBus;
import org.orrery.api.transport.Peer;
import org.orrery.engine.executor.Executor;
import org.orrery.engine.executor.ExecutorEffect;
import org.orrery.engine.executor.ExecutorEvent;
import org.orrery.formats.wire.MessageCodec;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.metatype.annotations.Designate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Drives the node's executor: feeds it maps and outcomes, and carries out what it asks. */
@Component(
        service = ExecutorHost.class,
        immediate = true,
        configurationPid = "org.orrery.node",
        configurationPolicy = ConfigurationPolicy.REQUIRE)
@Designate(ocd = NodeSettings.class)
public final class ExecutorHost {
    private static final Logger LOG = LoggerFactory.getLogger(ExecutorHost.class);

    private final Home home;
    private final Plugins plugins;
    private final Messenger messenger;
    private final Executor executor;
    private final EventLoop<ExecutorEvent> loop = new EventLoop<>("executor", this::step);
    private final Fetcher fetcher;
    private final AttemptRunner runner;
    private final List<MessageBus.Subscription> subscriptions;
    private final ExecutorService offerThread =
            Executors.newSingleThreadExecutor(Threads.named("offer"));
    private final Runnable onChange = this::renewOfferSoon;
    private volatile NodeSettings settings;

    @Activate
    public ExecutorHost(
            NodeSettings settings,
            @Reference Home home,
            @Reference Plugins plugins,
            @Reference Messenger messenger)
            throws IOException {
        this.settings = settings;
        this.home = home;
        this.plugins = plugins;
        this.messenger = messenger;
        Offer nothingYet = Offers.of(home.node(), settings, Optional.empty(), plugins);
        executor =
                new Executor(
                        nothingYet,
                        home.folder().countBoot(),
                        Seconds.of(settings.reportSeconds()));
        fetcher = new Fetcher(home.store(), plugins.transports, loop::post);
        runner = new AttemptRunner(home.folder(), home.store(), loop::post);
        subscriptions =
                List.of(
                        messenger.listen(
                                MessageCodec.MAPS,
                                this::receive,
                                () -> loop.offer(new ExecutorEvent.Connected())),
                        messenger.listen(
                                MessageCodec.handoversTo(home.node()), this::receive, () -> {}));
        plugins.kinds().forEach(kind -> kind.watch(onChange));
        onChange.run();
        loop.start();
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
    void deactivate() {
        plugins.kinds().forEach(kind -> kind.unwatch(onChange));
        subscriptions.forEach(MessageBus.Subscription::close);
        loop.close();
        offerThread.shutdownNow();
        fetcher.close();
        runner.close();
    }

    /** The mapper whose map this node follows. */
    Optional<Peer> mapper() throws Refusal {
        return loop.ask(now -> executor.mapper());
    }

    private void receive(Message message) {
        if (message instanceof AssignmentMap map) {
            loop.offer(new ExecutorEvent.MapReceived(map));
        } else if (message instanceof Handover handover) {
            loop.offer(new ExecutorEvent.HandoverReceived(handover));
        }
    }

    private void step(long nowNanos, List<ExecutorEvent> events) {
        for (ExecutorEffect effect : executor.step(nowNanos, events)) {
            if (effect instanceof ExecutorEffect.Send send) {
                messenger.send(send.message());
            } else if (effect instanceof ExecutorEffect.Fetch fetch) {
                fetcher.fetch(fetch.cargo(), fetch.peers());
            } else if (effect instanceof ExecutorEffect.CancelFetch cancel) {
                fetcher.cancel(cancel.cargo());
            } else if (effect instanceof ExecutorEffect.Start start) {
                runner.start(start);
            } else if (effect instanceof ExecutorEffect.Stop stop) {
                runner.stop(stop.assignment());
            }
        }
    }

    private void renewOfferSoon() {
        offerThread.execute(this::renewOffer);
    }

    private void renewOffer() {
        NodeSettings current = settings;
        Optional<Resources> found =
                runner.use(
                        plugins.adapters.find(current.adapter()).orElse(null),
                        Seconds.of(current.graceSeconds()));
        try {
            loop.post(
                    new ExecutorEvent.OfferChanged(
                            Offers.of(home.node(), current, found, plugins)));
        } catch (IllegalArgumentException e) {
            LOG.error(
                    "The settings of org.orrery.node are not valid, so the last offer stands: {}",
                    e.getMessage());
        }
    }
}
