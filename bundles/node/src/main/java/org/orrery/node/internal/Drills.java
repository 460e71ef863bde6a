package org.orrery.node.internal;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import org.orrery.api.adapter.Adapter;
import org.orrery.api.adapter.Handle;
import org.orrery.api.adapter.Launch;
import org.orrery.api.model.Job;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Network;
import org.orrery.api.model.Node;
import org.orrery.api.model.Priority;
import org.orrery.api.model.Resources;
import org.orrery.api.model.Task;
import org.orrery.api.plan.Budget;
import org.orrery.api.plan.Plan;
import org.orrery.api.plan.Scheduler;
import org.orrery.api.plan.Snapshot;
import org.orrery.api.transport.DataTransport;
import org.orrery.api.transport.Peer;
import org.orrery.node.internal.guard.Plugin;
import org.orrery.node.internal.home.ProbeBlob;
import org.orrery.node.internal.transfer.Way;
import org.orrery.planning.PlanCheck;
import org.orrery.planning.Problem;
import org.orrery.store.NodeFolder;
import org.orrery.store.Trees;

/** The least work that shows that a plug-in does its job. Each drill throws if it does not. */
final class Drills {
    private static final String NAME = "_probe";

    /** One that neither success nor any common failure gives. */
    private static final int EXIT_STATUS = 42;

    private static final int FETCHED_BYTES = 64;
    private static final Task TASK =
            new Task(
                    NAME,
                    null,
                    List.of(),
                    List.of(
                            new Mode(
                                    1,
                                    List.of("sh", "-c", "exit " + EXIT_STATUS),
                                    List.of(),
                                    List.of(),
                                    Resources.ONE_SLOT,
                                    null,
                                    Map.of())),
                    List.of(),
                    Map.of(),
                    0,
                    null,
                    false);

    private Drills() {}

    /** Runs a task beside those that hold the node's slots. */
    static void run(Plugin<Adapter> adapter, NodeFolder folder) throws IOException {
        Handle handle = folder.attempt(NAME, UUID.randomUUID().toString());
        Files.createDirectories(handle.work());
        Files.createDirectories(handle.checkpoint());
        try {
            OptionalInt status =
                    adapter.call(
                            Plugin.PROMPTLY,
                            service -> {
                                BlockingQueue<OptionalInt> end = new LinkedBlockingQueue<>();
                                service.start(
                                        handle,
                                        new Launch(
                                                TASK.modes().get(0).command(),
                                                Map.of(),
                                                Resources.ONE_SLOT));
                                service.attach(handle, end::add);
                                return end.take();
                            });
            if (!status.equals(OptionalInt.of(EXIT_STATUS))) {
                throw new IOException(
                        status.isEmpty()
                                ? "it left no exit status"
                                : "it ended with status " + status.getAsInt());
            }
        } finally {
            Trees.deleteRecursively(handle.folder());
        }
    }

    static void plan(Plugin<Scheduler> scheduler) throws IOException {
        Snapshot snapshot =
                Snapshot.of(
                        new Job(NAME, Priority.MEDIUM, null, Map.of(), List.of(TASK), Map.of()),
                        new Network(
                                List.of(new Node(NAME, 1, Resources.ONE_SLOT, Set.of())),
                                List.of()));
        AtomicReference<Plan> last = new AtomicReference<>(Plan.EMPTY);
        scheduler.run(Scheduler.LEEWAY, service -> service.plan(snapshot, Budget.NONE, last::set));
        Plan plan = Objects.requireNonNullElse(last.get(), Plan.EMPTY);
        Optional<String> fault = PlanCheck.fault(new Problem(snapshot), plan);
        if (fault.isPresent() || plan.placements().isEmpty()) {
            throw new IOException(fault.orElse("it placed nothing"));
        }
    }

    /** Fetches the end of the blob that every node serves, from any of these. */
    static void fetch(Plugin<DataTransport> transport, List<Peer> nodes, Duration patience)
            throws IOException {
        long offset = ProbeBlob.BYTES - FETCHED_BYTES;
        IOException failure = new IOException("no node's address is known");
        for (Peer node : nodes) {
            ByteArrayOutputStream fetched = new ByteArrayOutputStream();
            try {
                new Way(transport, node, null).fetch(ProbeBlob.DIGEST, offset, fetched, patience);
                if (Arrays.equals(fetched.toByteArray(), ProbeBlob.open(offset).readAllBytes())) {
                    return;
                }
                failure = new IOException("it brought the wrong bytes");
            } catch (IOException e) {
                failure = e;
            }
        }
        throw failure;
    }
}
