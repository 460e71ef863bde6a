package org.orrery.node.internal;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiFunction;
import org.orrery.api.cluster.Refusal;
import org.orrery.api.message.Report;
import org.orrery.api.message.Term;
import org.orrery.api.transport.MessageBus;
import org.orrery.engine.mapper.Mapper;
import org.orrery.engine.mapper.MapperEffect;
import org.orrery.engine.mapper.MapperEvent;
import org.orrery.engine.mapper.MapperSettings;
import org.orrery.engine.mapper.Views;
import org.orrery.formats.wire.MessageCodec;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/**
 * Drives the mapper, on the node that has that role: feeds it reports and plans, and publishes its
 * maps.
 */
@Component(
        service = MapperHost.class,
        immediate = true,
        configurationPid = MapperHost.PID,
        configurationPolicy = ConfigurationPolicy.REQUIRE)
@Designate(ocd = MapperHost.Settings.class)
public final class MapperHost {
    static final String PID = "org.orrery.mapper";

    @ObjectClassDefinition(
            name = "Orrery mapper",
            description = "These count on the mapper's node.")
    @interface Settings {
        @AttributeDefinition(description = "The scheduler that makes the plans.")
        String scheduler() default "heft";

        @AttributeDefinition(
                description = "Seconds that the scheduler may spend on one plan.",
                min = "0")
        double budgetSeconds() default 1;

        @AttributeDefinition(
                description = "Seconds between reviews of the plan while tasks wait.",
                min = "0")
        double reviewSeconds() default 1;

        @AttributeDefinition(
                description = "Seconds of silence after which a node is suspect.",
                min = "1")
        double suspectSeconds() default 5;

        @AttributeDefinition(
                description = "Seconds of silence after which a node's work is taken away.",
                min = "1")
        double lostSeconds() default 15;

        @AttributeDefinition(
                description =
                        "The rate, in bytes a second, between nodes of which nothing is known.",
                min = "1")
        double assumedBytesPerSecond() default 1e8;
    }

    private final Plugins plugins;
    private final Messenger messenger;
    private final Mapper mapper;
    private final EventLoop<MapperEvent> loop = new EventLoop<>("mapper", this::step);
    private final ExecutorService planningThread =
            Executors.newSingleThreadExecutor(Threads.named("planning"));
    private final List<MessageBus.Subscription> subscriptions = new ArrayList<>();
    private volatile Settings settings;

    @Activate
    public MapperHost(
            Settings settings,
            @Reference Home home,
            @Reference Plugins plugins,
            @Reference Messenger messenger)
            throws IOException {
        this.settings = settings;
        this.plugins = plugins;
        this.messenger = messenger;
        Term term = new Term(home.node(), home.folder().countBoot());
        mapper =
                new Mapper(
                        term,
                        engineSettings(settings),
                        settings.scheduler(),
                        ThreadLocalRandom.current().nextLong());
        if (home.isMapper()) {
            subscriptions.add(
                    messenger.listen(
                            MessageCodec.REPORTS,
                            report -> loop.offer(new MapperEvent.ReportReceived((Report) report)),
                            () -> loop.offer(new MapperEvent.Connected())));
            loop.start();
        }
    }

    @Modified
    void modified(Settings changed) {
        loop.post(new MapperEvent.SettingsChanged(engineSettings(changed)));
        if (!changed.scheduler().equals(settings.scheduler())) {
            loop.post(new MapperEvent.SchedulerChosen(changed.scheduler()));
        }
        settings = changed;
    }

    @Deactivate
    void deactivate() {
        subscriptions.forEach(MessageBus.Subscription::close);
        loop.close();
        planningThread.shutdownNow();
    }

    void post(MapperEvent event) {
        loop.post(event);
    }

    /**
     * Looks at the mapper's state, given the time, once all that was posted before has been
     * handled.
     */
    <T> T look(BiFunction<Views, Long, T> question) throws Refusal {
        return loop.ask(now -> question.apply(mapper.views(), now));
    }

    private void step(long nowNanos, List<MapperEvent> events) {
        for (MapperEffect effect : mapper.step(nowNanos, events)) {
            if (effect instanceof MapperEffect.Publish publish) {
                messenger.send(publish.map());
            } else if (effect instanceof MapperEffect.RequestPlan request) {
                Duration budget = Seconds.of(settings.budgetSeconds());
                planningThread.execute(
                        () -> loop.post(new Planning(plugins).plan(request, budget)));
            }
        }
    }

    private static MapperSettings engineSettings(Settings settings) {
        return new MapperSettings(
                Seconds.of(settings.suspectSeconds()),
                Seconds.of(settings.lostSeconds()),
                Seconds.of(settings.reviewSeconds()),
                settings.assumedBytesPerSecond());
    }
}
