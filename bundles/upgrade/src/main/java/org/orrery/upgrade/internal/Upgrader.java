package org.orrery.upgrade.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.felix.fileinstall.ArtifactInstaller;
import org.apache.karaf.features.BootFinished;
import org.apache.karaf.features.FeaturesService;
import org.jspecify.annotations.Nullable;
import org.orrery.protocol.upgrade.Patient;
import org.orrery.security.Credentials;
import org.osgi.framework.BundleContext;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.osgi.service.metatype.MetaTypeService;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs the {@link Agent} on a thread of its own. It needs none of the node's services, which an
 * upgrade may break.
 */
@Component(
        service = {},
        configurationPid = "org.orrery.upgrade",
        configurationPolicy = ConfigurationPolicy.REQUIRE)
@Designate(ocd = Upgrader.Settings.class)
public final class Upgrader {
    @ObjectClassDefinition(name = "Orrery upgrades", description = "How a node judges an upgrade.")
    @interface Settings {
        @AttributeDefinition(
                description =
                        "Seconds that a node has to get well after a change, and after going back.",
                min = "1")
        double patienceSeconds() default 30;

        @AttributeDefinition(
                description =
                        "Seconds for which a trial may hang before the node is restarted as it was; -1 for four times the patience.",
                min = "-1")
        int fuseSeconds() default -1;
    }

    private static final Logger LOG = LoggerFactory.getLogger(Upgrader.class);
    private static final String THREAD = "orrery-upgrade";
    private static final Duration TICK = Duration.ofMillis(250);
    private static final Duration RESTING_TICK = Duration.ofSeconds(1);
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(10);

    private final Path base;
    private final Path credentials;
    private final Karaf.Parts parts;
    private final Fuse fuse;
    private final Duration patience;
    private final CountDownLatch retirement = new CountDownLatch(1);

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    private volatile @Nullable Patient patient;

    @Activate
    public Upgrader(
            BundleContext context,
            Settings settings,
            @Reference BootFinished boot,
            @Reference FeaturesService features,
            @Reference ServiceComponentRuntime components,
            @Reference MetaTypeService metatypes,
            @Reference ConfigurationAdmin configurations,
            @Reference(cardinality = ReferenceCardinality.AT_LEAST_ONE)
                    List<ArtifactInstaller> loaders) {
        base = Path.of(context.getProperty("karaf.base"));
        credentials = Path.of(context.getProperty("orrery.credentials"));
        patience = Duration.ofMillis((long) (settings.patienceSeconds() * 1000));
        fuse =
                new ShellFuse(
                        Path.of(context.getProperty("karaf.home")),
                        base,
                        settings.fuseSeconds() < 0
                                ? patience.multipliedBy(4)
                                : Duration.ofSeconds(settings.fuseSeconds()));
        BundleContext framework = context.getBundle(0).getBundleContext();
        SettingFiles files = new SettingFiles(Path.of(context.getProperty("karaf.etc")), loaders);
        parts =
                new Karaf.Parts(
                        framework,
                        new Features(features),
                        files,
                        new Packs(framework, files, base),
                        new Examiner(framework, components, metatypes, configurations));
        framework.addBundleListener(parts.packs());
        List<Thread> predecessors =
                Thread.getAllStackTraces().keySet().stream()
                        .filter(thread -> thread.getName().equals(THREAD))
                        .toList();
        Thread thread = new Thread(() -> run(predecessors), THREAD);
        thread.setDaemon(true);
        thread.start();
    }

    /**
     * The thread is neither interrupted nor waited for, since it may be what is stopping this
     * bundle.
     */
    @Deactivate
    void retire() {
        retirement.countDown();
        parts.framework().removeBundleListener(parts.packs());
    }

    private boolean isRetired() {
        return retirement.getCount() == 0;
    }

    private void run(List<Thread> predecessors) {
        try {
            for (Thread predecessor : predecessors) {
                predecessor.join();
            }
            while (!isRetired()
                    && !serve()
                    && !retirement.await(PAUSE_AFTER_FAILURE.toMillis(), TimeUnit.MILLISECONDS)) {
                LOG.info("Upgrades are taken up again");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Starts from what the files say, and returns false if it could not go on. */
    private boolean serve() throws InterruptedException {
        try {
            Archive archive = new Archive(base);
            Container karaf = new Karaf(base, credentials, archive.shelf(), parts);
            restore(archive, karaf);
            Agent agent =
                    new Agent(
                            Credentials.read(credentials).badge().name(),
                            new Ward(
                                    archive, karaf, fuse, () -> patient, patience, this::isRetired),
                            System::nanoTime);
            while (!retirement.await(
                    (agent.isResting() ? RESTING_TICK : TICK).toMillis(), TimeUnit.MILLISECONDS)) {
                agent.step();
            }
        } catch (IOException | RuntimeException | LinkageError e) {
            if (!isRetired()) {
                LOG.error("Upgrades are held up", e);
                Optional.ofNullable(patient)
                        .ifPresent(
                                node ->
                                        node.announce(
                                                null, List.of("it cannot take upgrades: " + e)));
                blowIfOnTrial();
            }
        }
        return isRetired();
    }

    private void blowIfOnTrial() {
        try {
            if (Files.exists(Archive.trialOf(base))) {
                fuse.blow();
            }
        } catch (IOException e) {
            LOG.warn("The fuse will take its time: {}", e.getMessage());
        }
    }

    /**
     * Karaf starts with an empty cache when the distribution or the node's roles change, and the
     * upgrades are to outlast that.
     */
    private void restore(Archive archive, Container karaf)
            throws IOException, InterruptedException {
        Path mark = base.resolve("data/cache/upgraded");
        if (!Files.exists(mark)) {
            Patch all =
                    archive.ledger().applied().stream()
                            .map(Ledger.Entry::change)
                            .reduce(Patch.NONE, Patch::then);
            try {
                karaf.apply(
                        all.with(
                                all.settings().stream()
                                        .filter(setting -> !setting.isOrrerys())
                                        .toList()));
            } catch (IOException e) {
                // The way back must stay open.
                LOG.error("Not all upgrades fit this distribution: {}", e.getMessage());
            }
            Files.writeString(mark, "");
        }
        parts.packs().reconcile();
    }
}
