package org.orrery.adapter.slurm.internal;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.orrery.api.adapter.Launch;
import org.orrery.api.model.Resources;

/** Puts an attempt into the terms of {@code sbatch}, and of the shell that becomes its program. */
final class Request {
    private static final long MEBIBYTE = 1 << 20;
    private static final Pattern NOT_IN_A_VARIABLE = Pattern.compile("[^A-Z0-9]");

    /** {@code sbatch} takes none of these beside {@code --mem}, whichever comes first. */
    private static final Pattern MEMORY_DEFAULT =
            Pattern.compile("(?<!\\S)--mem-per-(cpu|gpu)(=|\\s+)\\S+");

    /** Slurm's trial passes each of these, and no later option undoes it. */
    private static final Map<String, String> SPOILERS =
            Map.of(
                    "-M.*|--clusters?(=.*)?",
                    "which would put jobs out of its sight; name that cluster's slurm.conf in 'conf'",
                    "-W|--wait",
                    "with which each job would hold up the next");

    private Request() {}

    /**
     * What has Slurm judge the partition, the account and the options, and queues nothing.
     *
     * @throws IOException if an option would spoil jobs though Slurm takes it
     */
    static List<String> trial(Settings settings) throws IOException {
        List<String> options = options(settings, settings.options());
        for (String word : options) {
            for (Map.Entry<String, String> spoiler : SPOILERS.entrySet()) {
                if (word.matches(spoiler.getKey())) {
                    throw new IOException(
                            "its setting 'options' holds " + word + ", " + spoiler.getValue());
                }
            }
        }
        options.addAll(List.of("--cpus-per-task=1", "--test-only", "--wrap=true"));
        return options;
    }

    /** The options of any job. The operator's come first, so that they cannot undo ours. */
    private static List<String> options(Settings settings, String operators) {
        List<String> options = new ArrayList<>();
        Stream.of(operators.split("\\s+", -1))
                .filter(word -> !word.isEmpty())
                .forEach(options::add);
        if (!settings.partition().isBlank()) {
            options.add("--partition=" + settings.partition().strip());
        }
        if (!settings.account().isBlank()) {
            options.add("--account=" + settings.account().strip());
        }
        // The mapper decides where a preempted task goes next, and gives it a fresh folder.
        options.addAll(
                List.of(
                        "--no-requeue",
                        "--nodes=1",
                        "--ntasks=1",
                        "--export=ALL",
                        "--chdir=/",
                        "--output=/dev/null"));
        return options;
    }

    /** Those, and what one attempt asks for. */
    static List<String> options(Settings settings, Launch launch) {
        Resources demand = launch.resources();
        List<String> options =
                options(
                        settings,
                        demand.memoryBytes() > 0
                                ? MEMORY_DEFAULT.matcher(settings.options()).replaceAll("")
                                : settings.options());
        options.add("--cpus-per-task=" + demand.slots());
        if (demand.memoryBytes() > 0) {
            options.add("--mem=" + -Math.floorDiv(-demand.memoryBytes(), MEBIBYTE) + "M");
        }
        if (!devices(launch).isEmpty()) {
            options.add(
                    devices(launch).entrySet().stream()
                            .map(kind -> kind.getKey() + ":" + kind.getValue())
                            .collect(Collectors.joining(",", "--gres=", "")));
        }
        Duration timeout = launch.timeout();
        if (timeout != null) {
            // Slurm counts in minutes, and takes 0 for no limit.
            options.add("--time=" + Math.max(1, timeout.plusMinutes(1).minusNanos(1).toMinutes()));
        }
        return options;
    }

    /**
     * A script for {@code sh}. It stays in the berth, since Slurm shows a job's command line to all
     * users and may archive its batch script.
     *
     * @throws IOException if the task's own words hold what no program can be given
     */
    static String script(Launch launch) throws IOException {
        List<String> lines = new ArrayList<>(List.of("cd work || exit 126"));
        new TreeMap<>(launch.environment())
                .forEach((name, value) -> lines.add("export " + quote(name + "=" + value)));
        lines.add(
                "export ORRERY_CHECKPOINT=\"$ORRERY_BERTH/checkpoint\" ORRERY_EVENTS=\"$ORRERY_BERTH/events\"");
        List<String> addresses = new ArrayList<>();
        devices(launch)
                .forEach(
                        (kind, count) -> {
                            String variable =
                                    "ORRERY_DEVICE_"
                                            + NOT_IN_A_VARIABLE
                                                    .matcher(kind.toUpperCase(Locale.ROOT))
                                                    .replaceAll("_");
                            String numbers =
                                    IntStream.range(0, count)
                                            .mapToObj(Integer::toString)
                                            .collect(Collectors.joining(","));
                            // Only of GPUs does Slurm say which ones a job has got.
                            lines.add(
                                    "export "
                                            + variable
                                            + "="
                                            + (kind.equals("gpu")
                                                    ? "\"${CUDA_VISIBLE_DEVICES:-" + numbers + "}\""
                                                    : numbers));
                            addresses.add("$" + variable);
                        });
        if (!addresses.isEmpty()) {
            lines.add("export ORRERY_DEVICE=\"" + String.join(",", addresses) + "\"");
        }
        lines.add("unset ORRERY_BERTH OLDPWD");
        lines.add(
                launch.command().stream()
                        .map(Request::quote)
                        .collect(Collectors.joining(" ", "exec ", "\n")));
        String script = String.join("\n", lines);
        if (script.contains("\0")) {
            throw new IOException("its command or its environment holds a NUL");
        }
        return script;
    }

    private static Map<String, Integer> devices(Launch launch) {
        Map<String, Integer> devices = new TreeMap<>(launch.resources().devices());
        devices.values().removeIf(count -> count == 0);
        return devices;
    }

    private static String quote(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }
}
