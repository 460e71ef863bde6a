package org.orrery.node.internal;

import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.orrery.api.adapter.Adapter;
import org.orrery.api.model.Outcome;
import org.orrery.api.model.Resources;
import org.orrery.engine.executor.ExecutorEffect;
import org.orrery.engine.executor.ExecutorEvent;
import org.orrery.store.FileStore;
import org.orrery.store.NodeFolder;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sees each attempt through, from laying out its folder to storing its output, across changes of
 * adapter.
 */
final class AttemptRunner implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(AttemptRunner.class);

    private final NodeFolder folder;
    private final FileStore store;
    private final Consumer<ExecutorEvent> events;

    // The node's slots limit how many attempts there are.
    private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("attempt"));
    private final Map<String, Supervision> live = new ConcurrentHashMap<>();

    private volatile @Nullable Plugin<Adapter> adapter;
    private volatile Duration grace = Duration.ZERO;
    private boolean leftoversEnded;

    AttemptRunner(NodeFolder folder, FileStore store, Consumer<ExecutorEvent> events) {
        this.folder = folder;
        this.store = store;
        this.events = events;
    }

    /**
     * Switches to an adapter, or to none, and returns what it finds on the machine if it works. The
     * first one ends what an earlier boot left running, before those slots are offered again.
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
                next.run(Plugin.UNTIL_DONE, service -> folder.endLeftovers(service, nextGrace));
                leftoversEnded = true;
            }
            return Optional.of(next.call(Plugin.PROMPTLY, Adapter::resources));
        } catch (IOException e) {
            LOG.error("This node offers no slots: {}", e.getMessage());
            return Optional.empty();
        }
    }

    void start(ExecutorEffect.Start start) {
        Supervision supervision = new Supervision(start);
        live.put(start.assignment(), supervision);
        threads.execute(supervision::run);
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

    /** One attempt. Its own thread does all the work; others only leave word and wake it. */
    private final class Supervision implements Adapter.Listener {
        /** How long to wait before asking again of an adapter that failed. */
        private static final long RETRY_SECONDS = 2;

        private final ExecutorEffect.Start start;
        private final Workspace workspace;
        private final Semaphore news = new Semaphore(0);
        private final CompletableFuture<OptionalInt> exit = new CompletableFuture<>();
        private volatile boolean stopped;

        Supervision(ExecutorEffect.Start start) {
            this.start = start;
            this.workspace = new Workspace(folder.attempt(start.assignment()), store);
        }

        void run() {
            Outcome outcome;
            try {
                outcome = seeThrough();
            } catch (InterruptedException closed) {
                return;
            } catch (IOException | RuntimeException e) {
                LOG.debug("The attempt {} did not start", start.assignment(), e);
                outcome = Outcome.failed("could not start: " + e.getMessage());
            }
            live.remove(start.assignment());
            events.accept(new ExecutorEvent.Ended(start.assignment(), outcome));
            NodeFolder.clearWork(workspace.handle());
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

        private Outcome seeThrough() throws IOException, InterruptedException {
            workspace.layOut(start.mounts());
            Plugin<Adapter> starter = adapter;
            // The slot was offered when there was an adapter, so one is most likely being updated.
            for (; starter == null && !stopped; starter = adapter) {
                news.acquire();
            }
            if (starter == null || stopped) {
                return workspace.stopped();
            }
            launch(starter);
            events.accept(new ExecutorEvent.Launched(start.assignment()));
            awaitExit();
            return stopped ? workspace.stopped() : workspace.outcome(exit.join());
        }

        private void launch(Plugin<Adapter> starter) throws IOException {
            try {
                starter.run(
                        Plugin.PROMPTLY,
                        service -> service.start(workspace.handle(), start.launch()));
            } catch (PluginFault unsure) {
                // It may have got as far as starting the program. Attaching finds out.
                LOG.warn("Starting {} went wrong: {}", start.assignment(), unsure.getMessage());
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
                        current.run(
                                Plugin.UNTIL_DONE,
                                service -> service.stop(workspace.handle(), grace));
                    }
                    news.acquire();
                } catch (IOException e) {
                    LOG.warn(
                            "The attempt {} is out of reach for now: {}",
                            start.assignment(),
                            e.getMessage());
                    TimeUnit.SECONDS.sleep(RETRY_SECONDS);
                }
            }
        }
    }
}
