package org.orrery.commands.internal.doctor;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.orrery.api.host.Badge;
import org.orrery.api.host.Role;
import org.orrery.api.transport.Peer;
import org.orrery.commands.internal.base.Failure;
import org.orrery.commands.internal.base.Text;
import org.orrery.commands.internal.client.ClusterClient;
import org.orrery.commands.internal.client.Errands;
import org.orrery.commands.internal.local.FolderPass;
import org.orrery.commands.internal.local.LinkProfiles;
import org.orrery.protocol.cluster.ClusterView;
import org.orrery.protocol.cluster.NodeView;

/** What this machine can reach of its cluster. */
public final class LinkChecks {
    private static final Duration CONNECT_LIMIT = Duration.ofSeconds(4);

    /** A round trip that no LAN takes. */
    private static final double LONG_TRIP_SECONDS = 0.25;

    private final FolderPass pass;

    public LinkChecks(FolderPass pass) {
        this.pass = pass;
    }

    /** The findings for the mapper, each broker and each node. */
    public List<Finding> run() throws IOException, InterruptedException {
        List<Finding> findings = new ArrayList<>();
        Map<String, Peer> nodes = new TreeMap<>();
        pass.candidates().forEach(candidate -> nodes.put(candidate.node(), candidate));
        try {
            ClusterView status = ClusterClient.connect(pass, Duration.ZERO).status();
            status.nodes().forEach(node -> nodes.put(node.id(), node.peer()));
            findings.addAll(ofCluster(status));
        } catch (Failure e) {
            findings.add(
                    Finding.fault(
                            "mapper",
                            String.valueOf(e.getMessage()),
                            e.isBadInput()
                                    ? "ask the cluster's owner for a new invitation"
                                    : "have a candidate join or start, or mend the links below"));
        }
        List<Door> doors =
                Stream.concat(
                                pass.brokers().stream().map(broker -> new Door(broker, true)),
                                nodes.values().stream().map(node -> new Door(node, false)))
                        .toList();
        List<List<Knock>> knocks = Errands.each(doors, this::knockAt);
        for (int i = 0; i < doors.size(); i++) {
            findings.add(ofDoor(doors.get(i), knocks.get(i)));
        }
        findings.add(ofProfile(knocks.stream().flatMap(List::stream).toList()));
        return findings;
    }

    private List<Finding> ofCluster(ClusterView status) {
        List<Finding> findings = new ArrayList<>();
        long up = status.nodes().stream().filter(node -> node.state() == NodeView.State.UP).count();
        findings.add(
                Finding.ok(
                        "mapper",
                        status.mapper()
                                + ", which hears "
                                + up
                                + " of "
                                + Text.count(status.nodes().size(), "node")));
        status.nodes().stream()
                .filter(node -> node.state() != NodeView.State.UP)
                .forEach(
                        node ->
                                findings.add(
                                        Finding.warning(
                                                "mapper",
                                                "it does not hear " + node.id(),
                                                "run 'orrery doctor' on that machine")));
        status.problems()
                .forEach(
                        problem ->
                                findings.add(
                                        Finding.warning("mapper", problem, "see that node's log")));
        if (pass.credentials().roll().candidates().size() == 1 && status.nodes().size() > 1) {
            findings.add(
                    Finding.warning(
                            "mapper",
                            "no other node can take over",
                            "invite two more with --role candidate"));
        }
        return findings;
    }

    private List<Knock> knockAt(Door door) {
        Predicate<Badge> isMeant =
                server ->
                        server.isNode(door.peer().node())
                                || (door.isBroker() && server.role() == Role.BROKER);
        return door.peer().urls().stream()
                .map(url -> Knock.at(url, pass.credentials(), isMeant, pass.scale(CONNECT_LIMIT)))
                .toList();
    }

    private static Finding ofDoor(Door door, List<Knock> knocks) {
        String subject = (door.isBroker() ? "broker " : "link to ") + door.peer().node();
        String text =
                knocks.stream()
                        .map(
                                knock ->
                                        knock.url().replaceFirst(".*//", "")
                                                + (knock.trouble() == null
                                                        ? " in "
                                                                + Math.round(knock.seconds() * 1000)
                                                                + " ms"
                                                        : ": " + knock.trouble()))
                        .collect(Collectors.joining("; "));
        if (knocks.stream().anyMatch(knock -> knock.trouble() == null)) {
            return Finding.ok(subject, text);
        }
        return Finding.warning(
                subject,
                knocks.isEmpty() ? "it has no address" : text,
                knocks.stream().map(Knock::fix).findFirst().orElse("bring up its network interface")
                        + (door.isBroker() ? "" : ". Meanwhile, files go through a third node"));
    }

    /** It goes by the middle trip, since one that lost a packet says nothing of the delay. */
    private Finding ofProfile(List<Knock> knocks) {
        String profile = pass.credentials().roll().linkProfile();
        double[] trips =
                knocks.stream()
                        .filter(knock -> knock.trouble() == null)
                        .mapToDouble(Knock::seconds)
                        .sorted()
                        .toArray();
        return profile.equals(LinkProfiles.LAN)
                        && trips.length > 0
                        && trips[trips.length / 2] > LONG_TRIP_SECONDS
                ? Finding.warning(
                        "profile",
                        "lan, on links whose round trip takes "
                                + Text.seconds(trips[trips.length / 2]),
                        "run 'orrery init --link-profile radio' in the authority's folder, and restart every node")
                : Finding.ok("profile", profile);
    }

    private record Door(Peer peer, boolean isBroker) {}
}
