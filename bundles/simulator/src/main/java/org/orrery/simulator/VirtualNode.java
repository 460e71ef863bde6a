package org.orrery.simulator;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.message.Offer;
import org.orrery.api.model.Content;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Link;
import org.orrery.api.model.Node;
import org.orrery.api.model.Outcome;
import org.orrery.api.model.Resources;
import org.orrery.api.transport.Peer;
import org.orrery.engine.executor.Cargo;
import org.orrery.engine.executor.Executor;
import org.orrery.engine.executor.ExecutorEffect;
import org.orrery.engine.executor.ExecutorEvent;

/** Hosts one executor in virtual time, and fails on the spot if that does what it never may. */
public final class VirtualNode {
    /** How long a stopped program takes to go. */
    public static final double STOP_SECONDS = 0.5;

    private static final Duration REPORT_PERIOD = Duration.ofMillis(1500);

    private final VirtualCluster cluster;
    private final Node node;
    private final int number;
    private final Offer offer;
    private final Map<Digest, Content> store = new HashMap<>();
    private final Set<String> everStarted = new HashSet<>();
    private final Map<String, Occupant> processes = new LinkedHashMap<>();
    private final Map<Cargo, Long> fetches = new HashMap<>();

    private @Nullable Executor executor;
    private long boots;
    private long fetchesBegun;
    private long bytesFetched;
    private boolean cutOff;

    VirtualNode(VirtualCluster cluster, Node node, int number, List<Link> links) {
        this.cluster = cluster;
        this.node = node;
        this.number = number;
        List<Link> own =
                links.stream()
                        .filter(
                                link ->
                                        link.one().equals(node.id())
                                                || link.other().equals(node.id()))
                        .toList();
        this.offer = new Offer(node, "virtual:" + node.id(), 0, own, Map.of());
    }

    /** Starts the node, with its store and nothing else from before. */
    public void boot() {
        crash();
        executor = new Executor(offer, ++boots, REPORT_PERIOD);
        tell(new ExecutorEvent.Connected());
    }

    /** Switches the node off, with all that runs on it. */
    public void crash() {
        executor = null;
        processes
                .values()
                .forEach(process -> process.trial().end(cluster.timetable().nowSeconds()));
        processes.clear();
        fetches.clear();
    }

    /** Cuts or mends all of the node's links. It works on meanwhile. */
    public void setCutOff(boolean cutOff) {
        this.cutOff = cutOff;
    }

    /** What has crossed to this node. */
    public long bytesFetched() {
        return bytesFetched;
    }

    void store(Content content) {
        store.put(content.digest(), content);
    }

    void receive(ExecutorEvent message) {
        if (!cutOff) {
            tell(message);
        }
    }

    void tick() {
        step(List.of());
    }

    private void tell(ExecutorEvent event) {
        step(List.of(event));
    }

    private void step(List<ExecutorEvent> events) {
        if (executor == null) {
            return;
        }
        for (ExecutorEffect effect : executor.step(cluster.timetable().nowNanos(), events)) {
            if (effect instanceof ExecutorEffect.Send send && !cutOff) {
                cluster.send(send.message());
            } else if (effect instanceof ExecutorEffect.Fetch fetch) {
                fetch(fetch.cargo(), fetch.peers());
            } else if (effect instanceof ExecutorEffect.CancelFetch cancel) {
                fetches.remove(cancel.cargo());
            } else if (effect instanceof ExecutorEffect.Start start) {
                start(start);
            } else if (effect instanceof ExecutorEffect.Stop stop) {
                processes.computeIfPresent(stop.assignment(), (id, process) -> process.stopping());
                cluster.timetable()
                        .after(
                                STOP_SECONDS,
                                () -> end(stop.assignment(), Outcome.failed("stopped")));
            }
        }
    }

    private void fetch(Cargo cargo, List<Peer> peers) {
        Digest digest =
                cargo instanceof Cargo.Files files
                        ? files.tree()
                        : ((Cargo.Definition) cargo).blob();
        VirtualNode source =
                Stream.concat(
                                Stream.of(this),
                                peers.stream().map(peer -> cluster.node(peer.node())))
                        .filter(each -> each.store.containsKey(digest) && reaches(each))
                        .findFirst()
                        .orElse(this);
        Content content = source.store.get(digest);
        long ticket = ++fetchesBegun;
        require(fetches.put(cargo, ticket) == null, "fetches " + cargo + " twice at once");
        double seconds =
                content == null
                        ? 0
                        : cluster.rates().transferSeconds(content.bytes(), source.number, number);
        cluster.timetable()
                .after(
                        seconds,
                        () -> {
                            if (fetches.remove(cargo, ticket)) {
                                tell(
                                        content != null && reaches(source)
                                                ? arrive(cargo, content)
                                                : new ExecutorEvent.FetchFailed(
                                                        cargo, "no holder is in reach"));
                            }
                        });
    }

    private boolean reaches(VirtualNode other) {
        return other.number == number || (!cutOff && !other.cutOff && other.executor != null);
    }

    private ExecutorEvent arrive(Cargo cargo, Content content) {
        if (store.put(content.digest(), content) == null) {
            bytesFetched += content.bytes();
        }
        return cargo instanceof Cargo.Definition definition
                ? new ExecutorEvent.DefinitionFetched(
                        definition, cluster.definition(definition.blob()))
                : new ExecutorEvent.FilesFetched((Cargo.Files) cargo);
    }

    private void start(ExecutorEffect.Start start) {
        String id = start.assignment();
        require(everStarted.add(id), "starts " + id + " twice");
        require(
                start.mounts().stream().allMatch(mount -> store.containsKey(mount.files().tree())),
                "starts " + id + " without its files");
        Resources free = node.capacity();
        for (Occupant process : processes.values()) {
            free = free.minus(process.resources());
        }
        require(free.covers(start.launch().resources()), "is overbooked by " + id);

        List<Digest> read =
                start.mounts().stream()
                        .filter(mount -> !mount.folder().isEmpty())
                        .map(mount -> mount.files().tree())
                        .toList();
        Trial trial = cluster.begin(id, node, start.launch(), read);
        processes.put(id, new Occupant(trial, start.launch().resources(), false));
        cluster.timetable()
                .after(
                        0,
                        () -> {
                            if (processes.containsKey(id)) {
                                tell(new ExecutorEvent.Launched(id));
                            }
                        });
        cluster.timetable().after(trial.behaviour().seconds(), () -> exit(trial));
    }

    private void exit(Trial trial) {
        Occupant process = processes.get(trial.assignment());
        if (process == null || process.isStopping()) {
            return;
        }
        int status = trial.behaviour().exitStatus();
        if (status == 0) {
            store(trial.output());
        }
        end(
                trial.assignment(),
                status == 0
                        ? Outcome.success(trial.output())
                        : new Outcome(null, status, "exit status " + status, ""));
    }

    private void end(String assignment, Outcome outcome) {
        Occupant process = processes.remove(assignment);
        if (process != null) {
            process.trial().end(cluster.timetable().nowSeconds());
            tell(new ExecutorEvent.Ended(assignment, outcome));
        }
    }

    private void require(boolean promise, String breach) {
        if (!promise) {
            throw new AssertionError(
                    "at " + cluster.timetable().nowSeconds() + " s, " + node.id() + " " + breach);
        }
    }

    private record Occupant(Trial trial, Resources resources, boolean isStopping) {
        Occupant stopping() {
            return new Occupant(trial, resources, true);
        }
    }
}
