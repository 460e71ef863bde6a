package org.orrery.commands.internal.offline;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.orrery.api.model.Job;
import org.orrery.api.model.Network;
import org.orrery.commands.internal.base.Failure;
import org.orrery.commands.internal.options.JobOptions;
import org.orrery.commands.internal.options.Networks;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.FileFaults;
import org.orrery.formats.files.kinds.JobFile;
import org.orrery.formats.files.kinds.NetworkFile;

/**
 * A job and a network that lie side by side, as {@code NAME.job.json} and {@code
 * NAME.network.json}.
 */
record Workload(String name, Path job, Path network) {
    /** Hidden files are no part of one: macOS leaves some beside every file that it copies. */
    private static final Pattern FILE =
            Pattern.compile(
                    "([^.].*)\\.(job|network)\\.(json|yaml|yml)",
                    Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

    /** All that a folder holds, by name. */
    static List<Workload> in(Path folder) throws IOException {
        Map<String, Path> jobs = new TreeMap<>();
        Map<String, Path> networks = new TreeMap<>();
        for (Path file : list(folder)) {
            Matcher name = FILE.matcher(String.valueOf(file.getFileName()));
            if (name.matches()) {
                Path twin =
                        (name.group(2).equalsIgnoreCase("job") ? jobs : networks)
                                .put(name.group(1), file);
                if (twin != null) {
                    throw Failure.badInput(
                            twin + " and " + file + " are for one problem; remove or rename one");
                }
            }
        }

        List<Workload> found = new ArrayList<>();
        for (Map.Entry<String, Path> job : jobs.entrySet()) {
            Path network = networks.remove(job.getKey());
            if (network == null) {
                throw Failure.badInput(
                        job.getValue() + " has no " + job.getKey() + ".network.json beside it");
            }
            found.add(new Workload(job.getKey(), job.getValue(), network));
        }
        Optional<Map.Entry<String, Path>> spare = networks.entrySet().stream().findFirst();
        if (spare.isPresent()) {
            throw Failure.badInput(
                    spare.get().getValue()
                            + " has no "
                            + spare.get().getKey()
                            + ".job.json beside it");
        }
        if (found.isEmpty()) {
            throw Failure.badInput(
                    folder
                            + " holds no problem, which is a NAME.job.json with a NAME.network.json");
        }
        return found;
    }

    /** Reads both files, and refuses a job that does not fit its network. */
    Read read() throws BadInput {
        JobFile jobFile = JobFile.read(job, Map.of());
        Network nodes = Networks.connected(NetworkFile.read(network), note -> {});
        JobOptions.requirePlaceable(jobFile, nodes.nodes(), "");
        return new Read(jobFile.job(), nodes);
    }

    private static List<Path> list(Path folder) throws Failure {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        } catch (IOException e) {
            throw Failure.badInput("the folder of problems cannot be read: " + FileFaults.cause(e));
        }
    }

    record Read(Job job, Network network) {}
}
