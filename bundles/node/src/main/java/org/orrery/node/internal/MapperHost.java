package org.orrery.node.internal;

import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.orrery.engine.mapper.Mapper;
import org.orrery.engine.mapper.MapperEvent;
import org.orrery.engine.mapper.MapperSettings;
import org.orrery.engine.membership.Office;
import org.orrery.node.internal.guard.Plugins;
import org.orrery.node.internal.home.Home;
import org.orrery.node.internal.messages.Messenger;
import org.orrery.node.internal.transfer.Peers;
import org.orrery.protocol.model.Seconds;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a mapper while this node holds the office, which its executor decides. */
@Component(
        service = MapperHost.class,
        immediate = true,
        configurationPid = MapperHost.PID,
        configurationPolicy = ConfigurationPolicy.REQUIRE)
@Designate(ocd = MapperHost.Settings.class)
public final class MapperHost {
    private static final Logger LOG = LoggerFactory.getLogger(MapperHost.class);

    static final String PID = "org.orrery.mapper";

    @ObjectClassDefinition(
            name = "Orrery mapper",
            description = "These count while this node is the mapper.")
    @interface Settings {
        @AttributeDefinition(
                description =
                        "The scheduler that makes the plans, until an operator chooses another.")
        String scheduler() default "search";

        @AttributeDefinition(
                description =
                        "The most seconds that the scheduler may spend on improving a plan while it runs.",
                min = "0")
        double budgetSeconds() default 1;

        @AttributeDefinition(
                description = "Seconds between reviews of the plan while tasks wait.",
                min = "0")
        double reviewSeconds() default 1;

        @AttributeDefinition(
                description = "How many ended jobs are kept, with their results and logs.",
                min = "0")
        int keepJobs() default 1000;

        @AttributeDefinition(
                description = "Days after its end for which a job is kept at most.",
                min = "0")
        double keepDays() default 7;

        @AttributeDefinition(
                description =
                        "The rate, in bytes a second, between nodes of which nothing is known.",
                min = "1")
        double assumedBytesPerSecond() default 1e8;
    }

    private final Home home;
    private final Plugins plugins;
    private final Peers peers;
    private final Messenger messenger;
    private volatile Settings settings;
    private volatile @Nullable Tenure tenure;

    @Activate
    public MapperHost(
            Settings settings,
            @Reference Home home,
            @Reference Plugins plugins,
            @Reference Peers peers,
            @Reference Messenger messenger) {
        this.peers = peers;
        this.settings = settings;
        this.home = home;
        this.plugins = plugins;
        this.messenger = messenger;
    }

    @Modified
    synchronized void modified(Settings changed) {
        tenure().ifPresent(
                        term ->
                                term.post(
                                        new MapperEvent.SettingsChanged(engineSettings(changed))));
        if (!changed.scheduler().equals(settings.scheduler())) {
            tenure().ifPresent(
                            term ->
                                    term.post(
                                            new MapperEvent.SchedulerChosen(changed.scheduler())));
        }
        settings = changed;
    }

    /** Ends this node's term if it has one, and begins another if there is an office. */
    synchronized void changeOffice(@Nullable Office office) {
        Tenure ended = tenure;
        tenure = null;
        if (ended != null) {
            LOG.info("{} is no longer the mapper", home.node());
            ended.close();
        }
        if (office != null) {
            LOG.info("{} becomes the mapper", home.node());
            Mapper mapper =
                    new Mapper(
                            office,
                            home.charter(),
                            engineSettings(settings),
                            settings.scheduler(),
                            System.nanoTime());
            tenure =
                    new Tenure(
                            mapper,
                            home,
                            plugins,
                            peers,
                            messenger,
                            () -> Seconds.of(Math.max(0, settings.budgetSeconds())));
        }
    }

    /** The roll has changed. */
    synchronized void amend() {
        tenure().ifPresent(term -> term.post(new MapperEvent.CharterChanged(home.charter())));
    }

    /** The one that the settings name. */
    String usualScheduler() {
        return settings.scheduler();
    }

    /** The term under way, if this node is the mapper. */
    Optional<Tenure> tenure() {
        return Optional.ofNullable(tenure);
    }

    private static MapperSettings engineSettings(Settings settings) {
        return new MapperSettings(
                Seconds.of(settings.reviewSeconds()),
                settings.assumedBytesPerSecond(),
                settings.keepJobs(),
                Seconds.of(settings.keepDays() * Duration.ofDays(1).toSeconds()));
    }
}
