package org.orrery.node.internal.attempt;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.orrery.api.adapter.Adapter;
import org.orrery.api.adapter.AnnexAdapter;
import org.orrery.api.adapter.Blame;
import org.orrery.api.adapter.Handle;
import org.orrery.api.model.Node;
import org.orrery.api.model.Resources;
import org.orrery.engine.executor.ExecutorEffect;
import org.orrery.engine.executor.ExecutorEvent;
import org.orrery.node.internal.guard.Plugin;
import org.orrery.node.internal.guard.PluginSet;
import org.orrery.node.internal.guard.Plugins;
import org.orrery.node.internal.guard.Threads;
import org.orrery.node.internal.home.DiskGauge;
import org.orrery.node.internal.home.FolderWatch;
import org.orrery.node.internal.home.Home;
import org.orrery.protocol.history.Attempt;
import org.orrery.protocol.model.Outcome;
import org.orrery.protocol.model.Pace;
import org.orrery.protocol.model.Seconds;
import org.orrery.store.FileStore;
import org.orrery.store.Leftovers;
import org.orrery.store.NodeFolder;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sees each attempt through, from laying out its folder to storing its output, across changes of
 * adapter and restarts of the node.
 */
public final class AttemptRunner implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(AttemptRunner.class);

    private final String node;
    private final AdapterChoice choice;
    private final DiskGauge disk;
    private final NodeFolder folder;
    private final FileStore store;
    private final Consumer<ExecutorEvent> events;
    private final Supervision.Facilities facilities;
    private final PluginSet<AnnexAdapter> annexAdapters;

    // The node's slots limit how many attempts there are.
    private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("attempt"));
    private final ExecutorService tidier =
            new ScheduledThreadPoolExecutor(
                    1, Threads.named("tidy"), new ThreadPoolExecutor.DiscardPolicy());
    private final Map<String, Supervision> live = new ConcurrentHashMap<>();

    private volatile @Nullable Plugin<Adapter> adapter;
    private volatile Duration grace = Duration.ZERO;
    private boolean leftoversEnded;
    private volatile Set<Handle> survivors = Set.of();

    public AttemptRunner(
            Home home,
            Plugins plugins,
            DiskGauge disk,
            Devices devices,
            Consumer<ExecutorEvent> events)
            throws IOException {
        this.node = home.node();
        this.choice = new AdapterChoice(plugins.adapters);
        this.annexAdapters = plugins.annexAdapters;
        this.disk = disk;
        this.folder = home.folder();
        this.store = home.store();
        this.events = events;
        this.facilities =
                new Supervision.Facilities(
                        () -> adapter, plugins.adapters, devices, store, new FolderWatch(), events);
    }

    /**
     * Switches to the adapter of this name, or to its stand-in or none, and returns what it finds
     * on the machine if it works. The first one ends what an earlier boot left running and this one
     * has not {@linkplain #resume taken up}, before those slots are offered again.
     */
    public synchronized Optional<Resources> use(String wanted, Duration nextGrace) {
        Plugin<Adapter> next = choice.pick(wanted).orElse(null);
        grace = nextGrace;
        adapter = next;
        live.values().forEach(Supervision::wake);
        if (next == null || next.isSetAside()) {
            return Optional.empty();
        }
        try {
            if (!leftoversEnded) {
                next.run(
                        Plugin.UNTIL_DONE,
                        service ->
                                Leftovers.end(
                                        folder, service, null, nextGrace, survivors::contains));
                leftoversEnded = true;
            }
            Resources found =
                    next.call(
                            Plugin.PROMPTLY,
                            service -> requireNonNull(service.resources(), "it found null"));
            choice.hasWorked(next);
            return Optional.of(found);
        } catch (IOException e) {
            LOG.error("This node offers no slots: {}", e.getMessage());
            return Optional.empty();
        }
    }

    /** Does the same for the leftovers in an annex, and then says what has kept it from that. */
    public CompletableFuture<Optional<String>> endLeftovers(
            Plugin<AnnexAdapter> annex, Duration within) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try {
                        annex.run(
                                Plugin.UNTIL_DONE,
                                service ->
                                        Leftovers.end(
                                                folder,
                                                service,
                                                annex.name(),
                                                within,
                                                survivors::contains));
                        return Optional.empty();
                    } catch (IOException e) {
                        return Optional.of(String.valueOf(e.getMessage()));
                    }
                },
                threads);
    }

    /** Call this once, before {@link #use}. */
    public void resume(List<Attempt> attempts) {
        survivors = attempts.stream().map(this::handle).collect(Collectors.toSet());
        attempts.forEach(attempt -> supervise(attempt, Supervision::takeUp));
    }

    /** Its folder is laid out at once, and its program is launched once {@code leave} has come. */
    public void start(ExecutorEffect.Start start, CompletableFuture<?> leave) {
        supervise(start.attempt(), supervision -> supervision.seeThrough(start, leave));
    }

    /** Whether any attempt's processes may live. */
    public boolean isBusy() {
        return !live.isEmpty();
    }

    /** What an operator should know of the attempts. */
    public List<String> notices() {
        return live.values().stream()
                .flatMap(supervision -> supervision.strandedIn().stream())
                .distinct()
                .sorted()
                .map(
                        annex ->
                                "attempts in "
                                        + annex
                                        + " can neither end nor be stopped until its adapter is installed again")
                .toList();
    }

    /** Those that have been measured, by assignment. */
    public Map<String, Pace> paces() {
        Map<String, Pace> paces = new HashMap<>();
        live.forEach(
                (assignment, supervision) ->
                        supervision.pace().ifPresent(pace -> paces.put(assignment, pace)));
        return paces;
    }

    public void tidy(Attempt attempt) {
        tidier.execute(() -> NodeFolder.clearWork(handle(attempt)));
    }

    /** With a null grace, the node's own setting counts. */
    public void stop(String assignment, @Nullable Double graceSeconds) {
        Optional.ofNullable(live.get(assignment))
                .ifPresent(
                        supervision ->
                                supervision.stop(
                                        graceSeconds == null ? grace : Seconds.of(graceSeconds)));
    }

    public void allowCheckpoint(String assignment) {
        Optional.ofNullable(live.get(assignment)).ifPresent(Supervision::allowCheckpoint);
    }

    public void merge(ExecutorEffect.Merge merge) {
        threads.execute(
                () -> {
                    try {
                        announce(merge.assignment(), Outcome.success(store.merge(merge.outputs())));
                    } catch (IOException e) {
                        announce(
                                merge.assignment(),
                                Outcome.failed(
                                        disk.fault().isPresent() ? Blame.DISK : Blame.NODE,
                                        "the members' outputs cannot be joined: "
                                                + e.getMessage()));
                    }
                });
    }

    @Override
    public void close() throws IOException {
        threads.shutdownNow();
        tidier.shutdownNow();
        facilities.folders().close();
    }

    private void supervise(Attempt attempt, Course course) {
        Workspace workspace = new Workspace(handle(attempt), store, node, disk);
        Supervision supervision =
                new Supervision(
                        attempt,
                        workspace,
                        attempt.member().isInAnnex()
                                ? facilities.in(
                                        annexAdapters, Node.annexName(attempt.member().node()))
                                : facilities);
        live.put(attempt.assignment(), supervision);
        threads.execute(
                () -> {
                    try {
                        end(attempt, course.of(supervision));
                    } catch (InterruptedException closed) {
                        Thread.currentThread().interrupt();
                    } catch (IOException | RuntimeException e) {
                        LOG.debug("The attempt {} did not start", attempt.assignment(), e);
                        end(attempt, workspace.unstarted(e));
                    } finally {
                        supervision.close();
                    }
                });
    }

    private void end(Attempt attempt, Outcome outcome) {
        live.remove(attempt.assignment());
        announce(attempt.assignment(), outcome);
    }

    /** Work that was cut short by the node's own stop says nothing of the attempt. */
    private void announce(String assignment, Outcome outcome) {
        if (!threads.isShutdown()) {
            events.accept(new ExecutorEvent.Ended(assignment, outcome));
        }
    }

    private Handle handle(Attempt attempt) {
        return folder.attempt(attempt.task().job(), attempt.assignment());
    }

    private interface Course {
        Outcome of(Supervision supervision) throws IOException, InterruptedException;
    }
}
