package org.orrery.commands.internal.options;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.orrery.api.model.Job;
import org.orrery.api.model.Node;
import org.orrery.api.model.Task;
import org.orrery.api.plan.Restriction;
import org.orrery.commands.internal.shell.Invocation;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.Setting;
import org.orrery.formats.files.kinds.JobFile;
import org.orrery.planning.Feasibility;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A job file and values for its parameters. */
public final class JobOptions {
    // What a plan and its report take of the heap, beside the job.
    private static final long BYTES_PER_TASK = 600;
    private static final long BYTES_PER_EDGE = 32;

    @Parameters(
            paramLabel = "JOB",
            description = "The job file, in YAML or JSON, or one that 'convert' reads.")
    private Path file = Path.of("");

    @Mixin private Overrides overrides = new Overrides();

    public Path file() {
        return file;
    }

    public JobFile read(Invocation orrery) throws BadInput {
        return orrery.remarked(file, JobFile.read(file, overrides.values()));
    }

    /**
     * Refuses a job with a task that none of {@code nodes} could take, at that task's line, and one
     * that the heap has no room to plan.
     */
    public static void requirePlaceable(JobFile file, List<Node> nodes, String advice)
            throws BadInput {
        file.requireHeap(planBytes(file.job(), nodes.size()));
        for (Task task : file.job().tasks()) {
            Optional<String> why = Feasibility.whyNowhere(task, Restriction.NONE, nodes);
            if (why.isPresent()) {
                throw file.refusal(
                        task.id(),
                        "no node can take task '" + task.id() + "' (" + why.get() + ")" + advice);
            }
        }
    }

    /** A plan has a rate for each pair of nodes, too. */
    private static long planBytes(Job job, long nodes) {
        long bytes = nodes * nodes * Double.BYTES;
        for (Task task : job.tasks()) {
            bytes += BYTES_PER_TASK + BYTES_PER_EDGE * task.inputs().size();
        }
        return bytes;
    }

    /** The option that sets parameters. */
    public static final class Overrides {
        @Option(
                names = "--set",
                paramLabel = "KEY=VALUE",
                description = "Set one of the file's parameters.")
        private List<String> settings = new ArrayList<>();

        public Map<String, String> values() throws BadInput {
            Map<String, String> values = new LinkedHashMap<>();
            for (String setting : settings) {
                Setting parsed = Setting.parse(setting, "--set takes KEY=VALUE");
                values.put(parsed.key(), parsed.value());
            }
            return values;
        }
    }
}
