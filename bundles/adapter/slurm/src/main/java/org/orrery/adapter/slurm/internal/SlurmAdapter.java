package org.orrery.adapter.slurm.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.orrery.api.PluginName;
import org.orrery.api.adapter.Annex;
import org.orrery.api.adapter.AnnexAdapter;
import org.orrery.api.adapter.Handle;
import org.orrery.api.adapter.Launch;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.metatype.annotations.Designate;
import org.slf4j.LoggerFactory;

/** Offers a Slurm cluster as an annex, and runs each attempt there as one batch job. */
@Component(service = AnnexAdapter.class, configurationPid = "org.orrery.adapter.slurm")
@Designate(ocd = Settings.class)
@PluginName("slurm")
public final class SlurmAdapter implements AnnexAdapter {
    private static final long MAX_DEACTIVATION_SECONDS = 5;

    /** A thread for each attempt, so the annex's slots limit them. */
    private final ExecutorService threads =
            Executors.newCachedThreadPool(
                    work -> {
                        Thread thread = new Thread(work, "orrery-slurm");
                        thread.setDaemon(true);
                        return thread;
                    });

    private final Map<Handle, Escort> escorts = new ConcurrentHashMap<>();

    /** An attempt stays with the cluster that it went to, whatever the settings say by now. */
    private final Map<Slurm, Controller> controllers = new ConcurrentHashMap<>();

    /** Null in the command line, which only stops attempts. */
    private volatile @Nullable Survey survey;

    @Activate
    @Modified
    void configure(Settings settings) {
        survey = new Survey(settings, survey, threads);
    }

    @Deactivate
    void deactivate() throws InterruptedException {
        threads.shutdownNow();
        if (!threads.awaitTermination(MAX_DEACTIVATION_SECONDS, TimeUnit.SECONDS)) {
            LoggerFactory.getLogger(SlurmAdapter.class)
                    .warn("A file is still being moved, and its attempt waits for that");
        }
    }

    /** The host's asking is also what moves the chores that belong to no attempt. */
    @Override
    public Annex annex() {
        controllers.values().forEach(controller -> controller.tidy(period()));
        return requireNonNull(survey).annex();
    }

    @Override
    public void start(Handle handle, Launch launch) throws IOException {
        escort(Ticket.issue(handle, launch, requireNonNull(survey).settings()));
    }

    @Override
    public void attach(Handle handle, Listener listener) throws IOException {
        Optional<Ticket> ticket = Ticket.find(handle);
        if (ticket.isPresent()) {
            escort(ticket.get()).listen(listener);
        } else {
            listener.ended(OptionalInt.empty());
        }
    }

    @Override
    public void stop(Handle handle, Duration grace) throws IOException, InterruptedException {
        Optional<Ticket> ticket = Ticket.find(handle);
        if (ticket.isPresent()) {
            ticket.get().askToStop(grace);
            escort(ticket.get()).await();
        }
    }

    /** The one that is under way, or else a new one, which soon finds it if the attempt is over. */
    private synchronized Escort escort(Ticket ticket) throws IOException {
        Escort known = escorts.get(ticket.handle());
        if (known != null) {
            return known;
        }
        Escort escort =
                new Escort(
                        ticket,
                        controllers.computeIfAbsent(
                                ticket.slurm(),
                                slurm -> new Controller(slurm, threads, this::doubt)),
                        this::period,
                        this::doubt);
        escorts.put(ticket.handle(), escort);
        try {
            threads.execute(
                    () -> {
                        try {
                            escort.run();
                        } finally {
                            escorts.remove(ticket.handle());
                        }
                    });
        } catch (RejectedExecutionException e) {
            escorts.remove(ticket.handle());
            throw new IOException("the Slurm adapter has been deactivated", e);
        }
        return escort;
    }

    private void doubt() {
        Optional.ofNullable(survey).ifPresent(Survey::doubt);
    }

    private Duration period() {
        Survey current = survey;
        return current == null
                ? Controller.LEAST_SPACING
                : Duration.ofMillis(Math.round(current.settings().pollSeconds() * 1000));
    }
}
