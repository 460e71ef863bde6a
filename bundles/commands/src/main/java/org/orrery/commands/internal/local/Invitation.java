package org.orrery.commands.internal.local;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.orrery.api.host.Badge;
import org.orrery.api.host.Role;
import org.orrery.commands.internal.base.Failure;
import org.orrery.formats.files.FileFaults;
import org.orrery.formats.wire.Json;
import org.orrery.protocol.model.UnknownFormat;
import org.orrery.security.Papers;
import org.orrery.security.PrivateFiles;
import org.orrery.security.Roll;

/**
 * The one file that makes a machine a node of a cluster, or a person one of its users. It holds a
 * private key.
 *
 * @param node null unless it is for one
 */
public record Invitation(int format, Papers papers, @Nullable Post node) {
    /** The HTTP port of a node, unless it is given another. */
    public static final int USUAL_PORT = 7443;

    private static final int FORMAT = 1;
    private static final int MAX_BYTES = 4 << 20;

    public Invitation {
        requireNonNull(papers, "papers");
    }

    /** One in the present format. */
    public static Invitation of(Papers papers, @Nullable Post node) {
        return new Invitation(FORMAT, papers, node);
    }

    /** Reads and checks one. No message quotes the file. */
    public static Invitation read(Path file) throws Failure {
        byte[] bytes;
        try (InputStream in = Files.newInputStream(file)) {
            bytes = in.readNBytes(MAX_BYTES);
        } catch (IOException e) {
            throw Failure.badInput(file + " cannot be read: " + FileFaults.cause(e));
        }
        try {
            Invitation invitation = Json.readVersioned(file, bytes, FORMAT, Invitation.class);
            Json.requireFormat(invitation.format, FORMAT);
            Badge badge = invitation.papers.verify();
            if (badge.role().isNode()
                    != (invitation.node != null
                            && invitation.node.shape().id().equals(badge.name()))) {
                throw new IOException("its credential is not for the node that it describes");
            }
            return invitation;
        } catch (UnknownFormat e) {
            throw Failure.badInput(String.valueOf(e.getMessage()));
        } catch (IOException | IllegalArgumentException e) {
            throw Failure.badInput(
                    file
                            + " is not an invitation as 'orrery invite' writes it: "
                            + (e instanceof Json.Malformed
                                    ? "it is cut short, or some other kind of file"
                                    : e.getMessage()));
        }
    }

    /** Writes it for its owner alone to read. */
    public void write(Path file) throws IOException {
        PrivateFiles.write(file, Json.pretty(this) + "\n");
    }

    /**
     * What a node is to offer, and where.
     *
     * @param hosts those that are known for it
     * @param port for HTTP. Its broker has the next, and its console the one after that
     */
    public record Post(Shape shape, List<String> hosts, int port) {
        public Post {
            requireNonNull(shape, "shape");
            hosts = List.copyOf(hosts);
        }

        /** Its line on the roll, if it is a candidate. */
        public Roll.Candidate asCandidate() {
            return new Roll.Candidate(shape.id(), hosts, port, port + 1);
        }

        Roster.Entry entry(Role role, Roll roll) {
            boolean hasBroker = role == Role.CANDIDATE && roll.broker() == null;
            return new Roster.Entry(
                    shape, role, hosts, port, hasBroker ? asCandidate().brokerPort() : 0, port + 2);
        }
    }
}
