package org.orrery.node.internal.attempt;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.orrery.api.adapter.Adapter;
import org.orrery.api.adapter.AnnexAdapter;
import org.orrery.api.adapter.Blame;
import org.orrery.api.adapter.DeviceAdapter;
import org.orrery.api.adapter.Launch;
import org.orrery.api.model.Content;
import org.orrery.api.model.Device;
import org.orrery.api.model.Node;
import org.orrery.api.model.Usage;
import org.orrery.engine.executor.ExecutorEffect;
import org.orrery.engine.executor.ExecutorEvent;
import org.orrery.node.internal.guard.Plugin;
import org.orrery.node.internal.guard.PluginFault;
import org.orrery.node.internal.guard.PluginSet;
import org.orrery.node.internal.home.FolderWatch;
import org.orrery.protocol.history.Attempt;
import org.orrery.protocol.model.Outcome;
import org.orrery.protocol.model.Pace;
import org.orrery.store.FileStore;
import org.orrery.store.NodeFolder;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sees one attempt through. Its own thread does all the work; others only leave word and wake it.
 */
final class Supervision implements Adapter.Listener {
    private static final Logger LOG = LoggerFactory.getLogger(Supervision.class);

    /**
     * How long the end of a program that was killed is held back. If the node is being killed too,
     * the task is then not blamed.
     */
    private static final Duration KILL_DOUBT = Duration.ofMillis(500);

    /** How long to wait before asking again of an adapter that failed. */
    private static final long RETRY_SECONDS = 2;

    private static final long DEVICE_CHECK_NANOS = Duration.ofSeconds(1).toNanos();

    private final Attempt attempt;
    private final Workspace workspace;
    private final Facilities node;
    private final Semaphore news = new Semaphore(0);
    private final CompletableFuture<OptionalInt> exit = new CompletableFuture<>();
    private final Stride stride = new Stride(System.nanoTime());
    private final AtomicBoolean mayCheckpoint = new AtomicBoolean();

    /** Held while a checkpoint is saved, and while an adapter changes it. */
    private final Object checkpointLock = new Object();

    /** What has ended it, if its adapter says that its program has not. */
    private volatile @Nullable Outcome mishap;

    /** Null until it is told to stop. */
    private volatile @Nullable Duration grace;

    private List<Devices.Check> checks = List.of();
    private @Nullable String deviceFault;

    /**
     * The name of the adapter that has started it, unless that was before the node last started.
     */
    private @Nullable String starter;

    private @Nullable String adapterFault;
    private @Nullable Plugin<? extends Adapter> attached;
    private @Nullable Checkpointer checkpointer;

    Supervision(Attempt attempt, Workspace workspace, Facilities node) {
        this.attempt = attempt;
        this.workspace = workspace;
        this.node = node;
    }

    Optional<Pace> pace() {
        return stride.pace();
    }

    void stop(Duration withGrace) {
        grace = withGrace;
        wake();
    }

    /** Its annex, if it has one whose adapter is not installed. */
    Optional<String> strandedIn() {
        return Optional.of(attempt.member().node())
                .filter(id -> Node.isAnnex(id) && node.adapter().get() == null);
    }

    void allowCheckpoint() {
        mayCheckpoint.set(true);
        wake();
    }

    void wake() {
        news.release();
    }

    @Override
    public synchronized void ended(OptionalInt exitStatus) {
        exit.complete(exitStatus);
        wake();
    }

    @Override
    public synchronized void failed(Blame blame, String cause) {
        if (!exit.isDone()) {
            mishap = Outcome.failed(requireNonNull(blame), cause);
            ended(OptionalInt.empty());
        }
    }

    @Override
    public void queued(String reason) {
        tell(new ExecutorEvent.Queued(attempt.assignment(), requireNonNull(reason)));
    }

    @Override
    public void running() {
        tell(new ExecutorEvent.Launched(attempt.assignment()));
    }

    @Override
    public void commit(Adapter.Change change) throws IOException {
        synchronized (checkpointLock) {
            change.make();
        }
    }

    @Override
    public void used(Usage usage) {
        stride.add(usage, System.nanoTime());
    }

    /**
     * Nobody has timed the whole of such an attempt, so its outcome has no usage to learn from. Nor
     * has anybody watched its FPGA.
     */
    Outcome takeUp() throws InterruptedException {
        if (attempt.devices().containsKey(Device.FPGA)) {
            grace = Duration.ZERO;
            awaitExit();
            return Outcome.failed(
                    Blame.NODE,
                    attempt.node() + " went down while it ran, and its FPGA went unchecked");
        }
        if (workspace.isCleared()) {
            // Nothing is left for an adapter to find, and its own may not even be installed.
            ended(OptionalInt.empty());
        }
        watchCheckpoint(true);
        awaitExit();
        Outcome outcome =
                grace != null
                        ? workspace.stopped()
                        : mishap().orElseGet(() -> workspace.outcomeOfSurvivor(exit.join()));
        return leaveCheckpoint(outcome);
    }

    Outcome seeThrough(ExecutorEffect.Start start, CompletableFuture<?> leave)
            throws IOException, InterruptedException {
        Optional<Outcome> failure = workspace.layOut(start).or(() -> claimDevices(start));
        if (failure.isPresent()) {
            return failure.get();
        }
        watchCheckpoint(false);
        if (!launch(start.launch(), leave)) {
            return workspace.stopped();
        }
        if (start.launch().timeout() != null && !attempt.member().isInAnnex()) {
            node.events().accept(new ExecutorEvent.Launched(attempt.assignment()));
        }
        awaitExit();
        if (grace == null && mishap == null && Workspace.wasKilled(exit.join())) {
            Thread.sleep(KILL_DOUBT.toMillis());
        }
        if (grace == null && adapterFault != null && mishap == null && exit.join().isEmpty()) {
            return workspace.stopped().because(Blame.NODE, "the adapter " + adapterFault);
        }
        checkDevices();
        if (deviceFault != null) {
            return workspace.stopped().because(Blame.DEVICE, deviceFault);
        }
        return leaveCheckpoint(
                grace != null
                        ? workspace.stopped()
                        : mishap().orElseGet(
                                        () ->
                                                workspace
                                                        .outcome(exit.join())
                                                        .using(stride.usage())));
    }

    void close() {
        if (checkpointer != null) {
            checkpointer.close();
        }
    }

    /** The executor must hear nothing of an attempt after its end. */
    private synchronized void tell(ExecutorEvent event) {
        if (!exit.isDone() && attempt.member().isInAnnex()) {
            node.events().accept(event);
        }
    }

    private Optional<Outcome> mishap() {
        return Optional.ofNullable(mishap)
                .map(
                        told ->
                                workspace
                                        .stopped()
                                        .because(told.blame(), requireNonNull(told.failure())));
    }

    private Optional<Outcome> claimDevices(ExecutorEffect.Start start) {
        ExecutorEffect.Bitstream bitstream = start.bitstream();
        try {
            checks =
                    node.devices()
                            .claim(
                                    start.devices(),
                                    bitstream == null
                                            ? null
                                            : new DeviceAdapter.Bitstream(
                                                    bitstream.id(),
                                                    workspace
                                                            .handle()
                                                            .work()
                                                            .resolve(bitstream.path())));
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of(Outcome.failed(Blame.DEVICE, String.valueOf(e.getMessage())));
        }
    }

    private void checkDevices() {
        if (deviceFault == null) {
            deviceFault =
                    checks.stream()
                            .flatMap(check -> check.fault().stream())
                            .findFirst()
                            .orElse(null);
        }
    }

    private void watchCheckpoint(boolean isSurvivor) {
        try {
            if (attempt.savesCheckpoints()) {
                checkpointer =
                        new Checkpointer(
                                workspace.handle(),
                                attempt.checkpoint(),
                                isSurvivor,
                                node.store(),
                                node.folders(),
                                this::wake);
            }
        } catch (IOException e) {
            LOG.warn(
                    "The attempt {} runs without checkpoints: {}",
                    attempt.assignment(),
                    e.getMessage());
        }
    }

    /** An attempt that has not succeeded leaves what it can to the next. */
    private Outcome leaveCheckpoint(Outcome outcome) throws InterruptedException {
        if (checkpointer != null && outcome.output() == null) {
            boolean isOrderly = grace != null && exit.join().equals(OptionalInt.of(0));
            (isOrderly ? checkpointer.saveAnswer() : checkpointer.save()).ifPresent(this::announce);
        }
        return outcome;
    }

    private void announce(Content checkpoint) {
        mayCheckpoint.set(false);
        node.events().accept(new ExecutorEvent.Checkpointed(attempt.assignment(), checkpoint));
    }

    /** Says whether an adapter has been told to start it. It waits for one unless it is stopped. */
    @SuppressWarnings("FutureReturnValueIgnored") // Waking cannot fail.
    private boolean launch(Launch launch, CompletableFuture<?> leave)
            throws IOException, InterruptedException {
        Map<String, String> environment = new HashMap<>(launch.environment());
        environment.put("ORRERY_CHECKPOINT", workspace.handle().checkpoint().toString());
        environment.put("ORRERY_EVENTS", workspace.handle().events().toString());
        Launch whole =
                new Launch(launch.command(), environment, launch.resources(), launch.timeout());
        leave.thenRun(this::wake);
        for (; grace == null; news.acquire()) {
            // The slot was offered when there was an adapter, so one is most likely being updated.
            Plugin<? extends Adapter> adapter = node.adapter().get();
            if (adapter != null && leave.isDone() && reaches(adapter, whole)) {
                starter = adapter.name();
                return true;
            }
        }
        return false;
    }

    private boolean reaches(Plugin<? extends Adapter> adapter, Launch launch) throws IOException {
        // Taken by the call as it begins, or here once it has been given up: never by both.
        AtomicBoolean isTaken = new AtomicBoolean();
        AtomicBoolean isAttached = new AtomicBoolean();
        try {
            adapter.run(
                    Plugin.PROMPTLY,
                    service -> {
                        if (!isTaken.getAndSet(true)) {
                            service.start(workspace.handle(), launch);
                            attachAtOnce(service, isAttached);
                        }
                    });
            attached = isAttached.get() ? adapter : null;
            return true;
        } catch (PluginFault fault) {
            LOG.warn("Starting {} went wrong: {}", attempt.assignment(), fault.getMessage());
            // It may have got as far as starting the program. Attaching finds out.
            boolean hasBegun = isTaken.getAndSet(true);
            adapterFault = hasBegun ? fault.getMessage() : null;
            return hasBegun;
        }
    }

    /** This saves a call through the guard. If it fails, the program has started all the same. */
    private void attachAtOnce(Adapter service, AtomicBoolean isAttached) {
        try {
            service.attach(workspace.handle(), this);
            isAttached.set(true);
        } catch (IOException e) {
            LOG.debug("The attempt {} is not attached yet", attempt.assignment(), e);
        }
    }

    /**
     * Another adapter knows nothing of the attempt, so it is asked only if its own has failed it.
     */
    private @Nullable Plugin<? extends Adapter> keeper() {
        Plugin<? extends Adapter> usual = node.adapter().get();
        return starter == null
                        || (usual != null && usual.equals(attached))
                        || (adapterFault != null && usual != null)
                ? usual
                : node.adapters()
                        .find(starter)
                        .<Plugin<? extends Adapter>>map(own -> own)
                        .orElse(usual);
    }

    private void awaitExit() throws InterruptedException {
        while (!exit.isDone()) {
            Plugin<? extends Adapter> current = keeper();
            Duration stopWithin = deviceFault != null ? Duration.ZERO : grace;
            if (current == null) {
                queued("its adapter is not installed");
            }
            try {
                if (current != null && !current.equals(attached)) {
                    current.run(
                            Plugin.PROMPTLY, service -> service.attach(workspace.handle(), this));
                    attached = current;
                }
                if (current != null && stopWithin != null) {
                    if (checkpointer != null) {
                        checkpointer.expectAnswer();
                    }
                    NodeFolder.markStopped(workspace.handle());
                    current.run(
                            Plugin.UNTIL_DONE,
                            service -> service.stop(workspace.handle(), stopWithin));
                }
                tendUntilNews();
            } catch (IOException e) {
                if (e instanceof PluginFault) {
                    adapterFault = e.getMessage();
                }
                LOG.warn(
                        "The attempt {} is out of reach for now: {}",
                        attempt.assignment(),
                        e.getMessage());
                TimeUnit.SECONDS.sleep(RETRY_SECONDS);
            }
        }
    }

    private void tendUntilNews() throws InterruptedException {
        OptionalLong saveInNanos =
                checkpointer != null && mayCheckpoint.get()
                        ? checkpointer.dueInNanos()
                        : OptionalLong.empty();
        if (checkpointer != null && saveInNanos.orElse(1) <= 0) {
            synchronized (checkpointLock) {
                checkpointer.save().ifPresent(this::announce);
            }
        } else {
            long checkInNanos = checks.isEmpty() ? Long.MAX_VALUE : DEVICE_CHECK_NANOS;
            if (!news.tryAcquire(
                    Math.min(saveInNanos.orElse(Long.MAX_VALUE), checkInNanos),
                    TimeUnit.NANOSECONDS)) {
                checkDevices();
            }
        }
    }

    /**
     * What the node has for all its attempts.
     *
     * @param adapter the one for new attempts, if any
     */
    record Facilities(
            Supplier<@Nullable Plugin<? extends Adapter>> adapter,
            PluginSet<? extends Adapter> adapters,
            Devices devices,
            FileStore store,
            FolderWatch folders,
            Consumer<ExecutorEvent> events) {
        /** The same, for an attempt in the annex of this name. */
        Facilities in(PluginSet<AnnexAdapter> annexes, String name) {
            return new Facilities(
                    () -> annexes.find(name).orElse(null),
                    annexes,
                    devices,
                    store,
                    folders,
                    events);
        }
    }
}
