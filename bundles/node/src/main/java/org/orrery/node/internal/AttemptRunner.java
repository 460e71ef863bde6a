package org.orrery.node.internal;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.orrery.api.adapter.Adapter;
import org.orrery.api.adapter.Handle;
import org.orrery.api.adapter.Launch;
import org.orrery.api.history.Attempt;
import org.orrery.api.model.Outcome;
import org.orrery.api.model.Pace;
import org.orrery.api.model.Resources;
import org.orrery.api.model.Usage;
import org.orrery.engine.executor.ExecutorEffect;
import org.orrery.engine.executor.ExecutorEvent;
import org.orrery.store.FileStore;
import org.orrery.store.NodeFolder;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sees each attempt through, from laying out its folder to storing its output, across changes of
 * adapter and restarts of the node.
 */
final class AttemptRunner implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(AttemptRunner.class);

    /**
     * How long the end of a program that was killed is held back. If the node is being killed too,
     * the task is then not blamed.
     */
    private static final Duration KILL_DOUBT = Duration.ofMillis(500);

    private final String node;
    private final DiskGauge disk;
    private final NodeFolder folder;
    private final FileStore store;
    private final Consumer<ExecutorEvent> events;

    // The node's slots limit how many attempts there are.
    private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("attempt"));
    private final Map<String, Supervision> live = new ConcurrentHashMap<>();

    private volatile @Nullable Plugin<Adapter> adapter;
    private volatile Duration grace = Duration.ZERO;
    private boolean leftoversEnded;
    private volatile Set<Handle> survivors = Set.of();

    AttemptRunner(Home home, DiskGauge disk, Consumer<ExecutorEvent> events) {
        this.node = home.node();
        this.disk = disk;
        this.folder = home.folder();
        this.store = home.store();
        this.events = events;
    }

    /**
     * Switches to an adapter, or to none, and returns what it finds on the machine if it works. The
     * first one ends what an earlier boot left running and this one has not {@linkplain #resume
     * taken up}, before those slots are offered again.
     */
    synchronized Optional<Resources> use(@Nullable Plugin<Adapter> next, Duration nextGrace) {
        grace = nextGrace;
        if (!Objects.equals(adapter, next)) {
            adapter = next;
            live.values().forEach(Supervision::wake);
        }
        if (next == null) {
            return Optional.empty();
        }
        try {
            if (!leftoversEnded) {
                next.run(
                        Plugin.UNTIL_DONE,
                        service -> folder.endLeftovers(service, nextGrace, survivors::contains));
                leftoversEnded = true;
            }
            return Optional.of(next.call(Plugin.PROMPTLY, Adapter::resources));
        } catch (IOException e) {
            LOG.error("This node offers no slots: {}", e.getMessage());
            return Optional.empty();
        }
    }

    /** Call this once, before {@link #use}. */
    void resume(List<Attempt> attempts) {
        survivors = attempts.stream().map(this::handle).collect(Collectors.toSet());
        attempts.forEach(attempt -> supervise(attempt, Supervision::takeUp));
    }

    void start(ExecutorEffect.Start start) {
        supervise(start.attempt(), supervision -> supervision.seeThrough(start));
    }

    /** Whether any attempt's processes may live. */
    boolean isBusy() {
        return !live.isEmpty();
    }

    /** Those that have been measured, by assignment. */
    Map<String, Pace> paces() {
        Map<String, Pace> paces = new HashMap<>();
        live.forEach(
                (assignment, supervision) ->
                        supervision.stride.pace().ifPresent(pace -> paces.put(assignment, pace)));
        return paces;
    }

    void tidy(Attempt attempt) {
        if (!threads.isShutdown()) {
            threads.execute(() -> NodeFolder.clearWork(handle(attempt)));
        }
    }

    void stop(String assignment) {
        Supervision supervision = live.get(assignment);
        if (supervision != null) {
            supervision.stop();
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }

    private void supervise(Attempt attempt, Course course) {
        Supervision supervision = new Supervision(attempt);
        live.put(attempt.assignment(), supervision);
        threads.execute(() -> supervision.run(course));
    }

    private Handle handle(Attempt attempt) {
        return folder.attempt(attempt.task().job(), attempt.assignment());
    }

    private interface Course {
        Outcome of(Supervision supervision) throws IOException, InterruptedException;
    }

    /** One attempt. Its own thread does all the work; others only leave word and wake it. */
    private final class Supervision implements Adapter.Listener {
        /** How long to wait before asking again of an adapter that failed. */
        private static final long RETRY_SECONDS = 2;

        private final String assignment;
        private final Workspace workspace;
        private final Semaphore news = new Semaphore(0);
        private final CompletableFuture<OptionalInt> exit = new CompletableFuture<>();
        private final Stride stride = new Stride(System.nanoTime());
        private volatile boolean stopped;

        Supervision(Attempt attempt) {
            this.assignment = attempt.assignment();
            this.workspace = new Workspace(handle(attempt), store, node, disk);
        }

        void run(Course course) {
            Outcome outcome;
            try {
                outcome = course.of(this);
            } catch (InterruptedException closed) {
                return;
            } catch (IOException | RuntimeException e) {
                LOG.debug("The attempt {} did not start", assignment, e);
                outcome = workspace.failure(null, "could not start: " + e.getMessage());
            }
            live.remove(assignment);
            // Work that was cut short by the node's own stop says nothing of the attempt.
            if (!threads.isShutdown()) {
                events.accept(new ExecutorEvent.Ended(assignment, outcome));
            }
        }

        void stop() {
            stopped = true;
            wake();
        }

        void wake() {
            news.release();
        }

        @Override
        public void ended(OptionalInt exitStatus) {
            exit.complete(exitStatus);
            wake();
        }

        @Override
        public void used(Usage usage) {
            stride.add(usage, System.nanoTime());
        }

        /**
         * Nobody has timed the whole of such an attempt, so its outcome has no usage to learn from.
         */
        private Outcome takeUp() throws InterruptedException {
            awaitExit();
            return stopped ? workspace.stopped() : workspace.outcomeOfSurvivor(exit.join());
        }

        private Outcome seeThrough(ExecutorEffect.Start start)
                throws IOException, InterruptedException {
            Optional<Outcome> failure = workspace.layOut(start.mounts());
            if (failure.isPresent()) {
                return failure.get();
            }
            Plugin<Adapter> starter = adapter;
            // The slot was offered when there was an adapter, so one is most likely being updated.
            for (; starter == null && !stopped; starter = adapter) {
                news.acquire();
            }
            if (starter == null || stopped) {
                return workspace.stopped();
            }
            launch(starter, start.launch());
            events.accept(new ExecutorEvent.Launched(assignment));
            awaitExit();
            if (!stopped && Workspace.wasKilled(exit.join())) {
                Thread.sleep(KILL_DOUBT.toMillis());
            }
            return stopped
                    ? workspace.stopped()
                    : workspace.outcome(exit.join()).using(stride.usage());
        }

        private void launch(Plugin<Adapter> starter, Launch launch) throws IOException {
            try {
                starter.run(Plugin.PROMPTLY, service -> service.start(workspace.handle(), launch));
            } catch (PluginFault unsure) {
                // It may have got as far as starting the program. Attaching finds out.
                LOG.warn("Starting {} went wrong: {}", assignment, unsure.getMessage());
            }
        }

        private void awaitExit() throws InterruptedException {
            Plugin<Adapter> attached = null;
            while (!exit.isDone()) {
                Plugin<Adapter> current = adapter;
                try {
                    if (current != null && !current.equals(attached)) {
                        current.run(
                                Plugin.PROMPTLY,
                                service -> service.attach(workspace.handle(), this));
                        attached = current;
                    }
                    if (current != null && stopped) {
                        NodeFolder.markStopped(workspace.handle());
                        current.run(
                                Plugin.UNTIL_DONE,
                                service -> service.stop(workspace.handle(), grace));
                    }
                    news.acquire();
                } catch (IOException e) {
                    LOG.warn(
                            "The attempt {} is out of reach for now: {}",
                            assignment,
                            e.getMessage());
                    TimeUnit.SECONDS.sleep(RETRY_SECONDS);
                }
            }
        }
    }
}
