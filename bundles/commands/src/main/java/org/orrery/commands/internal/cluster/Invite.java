package org.orrery.commands.internal.cluster;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.host.Role;
import org.orrery.api.model.Device;
import org.orrery.api.model.Names;
import org.orrery.authority.Authority;
import org.orrery.authority.MosquittoFolder;
import org.orrery.commands.internal.base.Failure;
import org.orrery.commands.internal.base.Ports;
import org.orrery.commands.internal.local.ClusterFolder;
import org.orrery.commands.internal.local.Invitation;
import org.orrery.commands.internal.local.Shape;
import org.orrery.commands.internal.shell.Subcommand;
import org.orrery.security.Hosts;
import org.orrery.security.Roll;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command {@code invite}. */
@Command(
        name = "invite",
        description = {
            "Write the one file that 'join' turns into a node, or into a user's credential.",
            "It holds a private key: carry it as you would a password."
        })
public final class Invite extends Subcommand {

    /**
     * What stands as it is in a certificate, a topic, Mosquitto's ACL and the name of a systemd
     * unit.
     */
    private static final Pattern NAME = Pattern.compile("\\w[\\w.-]{0,62}");

    /** A node's ports are the one given and the two after it. */
    private static final int LAST_PORT = Ports.LAST - 2;

    @Parameters(paramLabel = "MEMBER", description = "The new member's name, which is a node's id.")
    private String name = "";

    @Option(
            names = "--role",
            paramLabel = "ROLE",
            description = {
                "worker (the default), or candidate: a node that can also be the mapper.",
                "operator, or reader: a user who only looks. sensor: a program that uses missions' topics."
            })
    private String role = Role.WORKER.word();

    @Option(
            names = "--address",
            paramLabel = "HOST",
            split = ",",
            description =
                    "A name or address of the node's machine. A candidate needs one or more; a worker finds its own.")
    private List<String> addresses = new ArrayList<>();

    @Option(
            names = "--port",
            paramLabel = "PORT",
            description =
                    "The first of the node's three ports. Default: " + Invitation.USUAL_PORT + ".")
    private @Nullable Integer port;

    @Option(
            names = "--slots",
            paramLabel = "K",
            description = "Its slots; a candidate may have 0. Default: one for each core.")
    private @Nullable Integer slots;

    @Option(names = "--label", paramLabel = "LABEL", split = ",", description = "Its labels.")
    private List<String> labels = new ArrayList<>();

    @Option(
            names = "--device",
            paramLabel = "KIND=COUNT",
            split = ",",
            description = "Its devices, such as gpu=1.")
    private Map<String, Integer> devices = new LinkedHashMap<>();

    @Option(names = "--out", paramLabel = "FILE", description = "Default: MEMBER.invite.")
    private @Nullable Path out;

    @Override
    public Integer call() throws IOException {
        if (!NAME.matcher(name).matches() || name.equals(MosquittoFolder.NAME)) {
            throw Failure.badInput(
                    "'"
                            + name
                            + "' cannot be a member's name: use up to 63 of A-Z a-z 0-9 _ . - , start with none of the last two, and leave '"
                            + MosquittoFolder.NAME
                            + "' to the broker");
        }
        Role chosen = role();
        Invitation.Post post = post(chosen);
        Path file = out != null ? out : orrery().caller().directory().resolve(name + ".invite");
        ClusterFolder folder = orrery().cluster();
        Optional<Path> mosquitto;
        Closeable lock = folder.lockAuthority();
        try (lock) {
            Authority authority = folder.authority();
            requireRoom(authority, chosen, post, file);
            if (post != null && chosen == Role.CANDIDATE) {
                authority.amend(
                        roll ->
                                roll.withCandidates(
                                        Stream.concat(
                                                        roll.candidates().stream(),
                                                        Stream.of(post.asCandidate()))
                                                .toList()));
            }
            Invitation.of(
                            authority.issue(name, chosen, post == null ? List.of() : post.hosts()),
                            post)
                    .write(file);
            mosquitto = MosquittoFolder.update(authority, folder.path());
        }
        orrery().answer(
                        new Document(name, chosen, file.toAbsolutePath().toString()),
                        () ->
                                "wrote "
                                        + file
                                        + "; take it to the "
                                        + chosen.word()
                                        + "'s machine, and there run: orrery join "
                                        + file.getFileName());
        mosquitto.ifPresent(settings -> orrery().note(Revoke.mosquittoHint(settings)));
        return 0;
    }

    private Role role() throws Failure {
        List<Role> roles = Stream.of(Role.values()).filter(each -> each != Role.BROKER).toList();
        List<String> words = roles.stream().map(Role::word).toList();
        if (!words.contains(role)) {
            throw Failure.badInput(
                    "there is no role '" + role + "'; there are " + String.join(", ", words));
        }
        return roles.get(words.indexOf(role));
    }

    private Invitation.@Nullable Post post(Role chosen) throws Failure {
        if (!chosen.isNode()) {
            if (port != null
                    || slots != null
                    || !addresses.isEmpty()
                    || !labels.isEmpty()
                    || !devices.isEmpty()) {
                throw Failure.badInput(
                        "--address, --port, --slots, --label and --device are for nodes, and "
                                + name
                                + " is to be a user");
            }
            return null;
        }
        if (port != null && (port < 1 || port > LAST_PORT)) {
            throw Failure.badInput("--port must be from 1 to " + LAST_PORT + ", not " + port);
        }
        return new Invitation.Post(
                shape(chosen),
                hosts(chosen),
                Objects.requireNonNullElse(port, Invitation.USUAL_PORT));
    }

    private Shape shape(Role chosen) throws Failure {
        int least = chosen == Role.CANDIDATE ? 0 : 1;
        if (slots != null && slots < least) {
            throw Failure.badInput(
                    "--slots must be "
                            + least
                            + " or more for a "
                            + chosen.word()
                            + ", not "
                            + slots);
        }
        for (String word : Stream.concat(labels.stream(), devices.keySet().stream()).toList()) {
            if (!Names.isValid(word.strip())) {
                throw Failure.badInput(
                        "'" + word + "' cannot be a label or a kind of device: " + Names.RULE);
            }
        }
        Map<String, Integer> counts = new TreeMap<>();
        devices.forEach((kind, count) -> counts.put(kind.strip(), count));
        if (counts.containsKey(Device.FPGA)
                || counts.values().stream()
                        .anyMatch(count -> count < 0 || count > Short.MAX_VALUE)) {
            throw Failure.badInput(
                    "--device takes counts from 0 to "
                            + Short.MAX_VALUE
                            + ", and no FPGAs: those come from a driver's feature");
        }
        Set<String> names =
                labels.stream().map(String::strip).collect(Collectors.toCollection(TreeSet::new));
        return new Shape(
                name,
                Objects.requireNonNullElse(slots, Shape.SLOT_FOR_EACH_CORE),
                null,
                1,
                names,
                counts,
                Map.of(),
                null);
    }

    private List<String> hosts(Role chosen) throws Failure {
        if (addresses.isEmpty() && chosen == Role.CANDIDATE) {
            throw Failure.badInput(
                    "a candidate needs --address, since that is where the others look for it");
        }
        List<String> hosts = new ArrayList<>();
        for (String address : addresses) {
            hosts.add(
                    Hosts.parse(address.strip())
                            .orElseThrow(
                                    () ->
                                            Failure.badInput(
                                                    "--address takes a host name, or an IP address that is not link-local, with no port; '"
                                                            + address
                                                            + "' is none")));
        }
        return hosts;
    }

    /** All is checked before anything is issued, since a name stays taken until it is revoked. */
    private void requireRoom(
            Authority authority, Role chosen, Invitation.@Nullable Post post, Path file)
            throws IOException {
        if (authority.members().stream().anyMatch(member -> member.name().equals(name))) {
            throw Failure.badInput(
                    "the name "
                            + name
                            + " is in use; choose another, or free it with 'orrery revoke "
                            + name
                            + "'");
        }
        if (chosen != Role.CANDIDATE && authority.roll().candidates().isEmpty()) {
            throw Failure.badInput(
                    "invite the candidates first, with --role candidate: an invitation says where they are");
        }
        for (Roll.Candidate other : authority.roll().candidates()) {
            if (post != null
                    && Math.abs(other.port() - post.port()) < 3
                    && !Collections.disjoint(other.hosts(), post.hosts())) {
                throw Failure.badInput(
                        other.name()
                                + " has that address and port; for two nodes on one machine, give ports three or more apart");
            }
        }
        Path parent = requireNonNull(file.toAbsolutePath().getParent());
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)
                || !Files.isDirectory(parent)
                || !Files.isWritable(parent)) {
            throw Failure.badInput(file + " exists, or cannot be written; name another with --out");
        }
    }

    record Document(String name, Role role, String file) {}
}
