package org.orrery.commands.internal.doctor;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.orrery.authority.MosquittoFolder;
import org.orrery.commands.internal.base.Text;
import org.orrery.commands.internal.local.Outpost;
import org.orrery.security.Papers;

/** Whether this machine is fit to hold credentials and to run tasks. */
public final class MachineChecks {
    private static final Instant EARLIEST_PLAUSIBLE = Instant.parse("2020-01-01T00:00:00Z");
    private static final long ROOMY_BYTES = 256L << 20;

    /** Each command succeeds where a tool is new enough for the node's scripts. */
    private static final Map<String, String> TOOLS =
            Map.of(
                    "env -S true", "coreutils 8.31 or later",
                    "split --filter=true /dev/null", "coreutils 8.31 or later",
                    "setsid true", "util-linux",
                    "flock --version", "util-linux");

    private MachineChecks() {}

    /** The findings for a cluster's folder and its nodes. */
    public static List<Finding> of(Path cluster, List<Outpost.Resident> nodes)
            throws IOException, InterruptedException {
        List<Finding> findings = new ArrayList<>();
        if (!nodes.isEmpty()) {
            findings.addAll(tools());
            long free = Files.getFileStore(cluster).getUsableSpace();
            String room = Text.bytes(free) + " free";
            findings.add(
                    free >= ROOMY_BYTES
                            ? Finding.ok("disk", room)
                            : Finding.warning(
                                    "disk",
                                    room,
                                    "make room in "
                                            + cluster
                                            + ": a node whose disk is full takes no work"));
        }
        if (Instant.now().isBefore(EARLIEST_PLAUSIBLE)) {
            findings.add(
                    Finding.ok(
                            "clock",
                            "it has not been set, which matters only to the times in logs"));
        }
        findings.add(secrets(cluster, nodes));
        return findings;
    }

    private static List<Finding> tools() throws IOException, InterruptedException {
        List<Finding> faults = new ArrayList<>();
        for (Map.Entry<String, String> tool : new TreeMap<>(TOOLS).entrySet()) {
            Process trial =
                    new ProcessBuilder("/bin/sh", "-c", tool.getKey())
                            .redirectErrorStream(true)
                            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                            .start();
            if (trial.waitFor() != 0) {
                faults.add(
                        Finding.fault(
                                "tools",
                                "'" + tool.getKey() + "' fails",
                                "install " + tool.getValue()));
            }
        }
        return faults.isEmpty()
                ? List.of(
                        Finding.ok(
                                "tools",
                                "Java " + Runtime.version() + ", coreutils and util-linux"))
                : faults;
    }

    private static Finding secrets(Path cluster, List<Outpost.Resident> nodes) throws IOException {
        Stream<Path> ofNodes = nodes.stream().map(node -> node.folder().resolve("credentials"));
        Stream<Path> own =
                Stream.of(Papers.CREDENTIAL, "authority", MosquittoFolder.NAME)
                        .map(cluster::resolve);
        for (Path secret : Stream.concat(own, ofNodes).filter(Files::exists).toList()) {
            if (!PosixFilePermissions.toString(Files.getPosixFilePermissions(secret))
                    .endsWith("------")) {
                return Finding.warning(
                        "secrets",
                        "other users may be able to read " + secret,
                        "take their rights away with chmod go=");
            }
        }
        return Finding.ok("secrets", "only their owner can read them");
    }
}
