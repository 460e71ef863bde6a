package org.orrery.adapter.slurm.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.orrery.api.host.Platform;
import org.orrery.api.model.Resources;

/**
 * What the working nodes of a partition have together.
 *
 * @param labels those of the system and the architecture, as far as the nodes share them
 */
record Partition(Resources resources, Set<String> labels) {
    static final Partition NONE = new Partition(Resources.NONE, Set.of());

    /**
     * One that Slurm will not describe, which leaves it to {@code sbatch} to say what is too much.
     */
    static final Partition HIDDEN =
            new Partition(
                    new Resources(Settings.MAX_SLOTS, Resources.UNLIMITED_MEMORY, Map.of()),
                    Set.of());

    private static final Pattern FIELD = Pattern.compile("(?:^| )(\\w+)=(\\S*)");
    private static final Pattern OUT_OF_USE =
            Pattern.compile("\\b(DOWN|DRAIN|FAIL|FUTURE|INVAL|NOT_RESPONDING)");

    /** As in {@code gpu:2} and {@code gpu:a100:4(S:0-1)}. */
    private static final Pattern GRES =
            Pattern.compile("(?:^|,)([A-Za-z_]\\w*)(?::[^:,(]+)*?:(\\d{1,6})(?=$|[,(])");

    /**
     * Reads what {@code scontrol --oneliner show} prints.
     *
     * @param wanted one name or several with commas, or none for the default partition
     * @throws IOException if no job could start there
     */
    static Partition of(String wanted, String partitions, String nodes) throws IOException {
        List<Map<String, String>> chosen =
                records(partitions)
                        .filter(
                                each ->
                                        wanted.isEmpty()
                                                ? "YES".equals(each.get("Default"))
                                                : List.of(wanted.split(",", -1))
                                                        .contains(
                                                                each.getOrDefault(
                                                                        "PartitionName", "")))
                        .toList();
        if (chosen.isEmpty()) {
            throw new IOException(
                    wanted.isEmpty()
                            ? "Slurm has no default partition; set 'partition'"
                            : "Slurm shows no partition " + wanted);
        }
        String names =
                chosen.stream()
                        .map(each -> each.get("PartitionName"))
                        .collect(Collectors.joining(","));
        Set<String> up =
                chosen.stream()
                        .filter(each -> "UP".equals(each.get("State")))
                        .map(each -> each.getOrDefault("PartitionName", ""))
                        .collect(Collectors.toSet());
        if (up.isEmpty()) {
            throw new IOException("Slurm's partition " + names + " is not up");
        }
        List<Map<String, String>> working =
                records(nodes)
                        .filter(
                                node ->
                                        Stream.of(
                                                        node.getOrDefault("Partitions", "")
                                                                .split(",", -1))
                                                .anyMatch(up::contains))
                        .filter(node -> !OUT_OF_USE.matcher(node.getOrDefault("State", "")).find())
                        .toList();
        if (working.isEmpty()) {
            throw new IOException("no node of Slurm's partition " + names + " is up");
        }
        // A cloud node that is powered down does not say what it is.
        List<Set<String>> platforms =
                working.stream()
                        .filter(node -> node.containsKey("Arch") && node.containsKey("OS"))
                        .map(
                                node ->
                                        Platform.labels(
                                                requireNonNull(node.get("OS")),
                                                requireNonNull(node.get("Arch"))))
                        .distinct()
                        .toList();
        return new Partition(
                working.stream().map(Partition::resources).reduce(Resources.NONE, Resources::plus),
                platforms.stream()
                        .flatMap(Set::stream)
                        .filter(label -> platforms.stream().allMatch(each -> each.contains(label)))
                        .collect(Collectors.toSet()));
    }

    private static Resources resources(Map<String, String> node) {
        Map<String, Integer> devices = new HashMap<>();
        GRES.matcher(node.getOrDefault("Gres", "").replaceAll("\\([^)]*\\)", ""))
                .results()
                .forEach(
                        gres ->
                                devices.merge(
                                        gres.group(1),
                                        Integer.parseInt(gres.group(2)),
                                        Integer::sum));
        return new Resources(
                count(node.getOrDefault("CPUEfctv", node.getOrDefault("CPUTot", ""))),
                (long) count(node.getOrDefault("RealMemory", "")) << 20,
                devices);
    }

    private static int count(String text) {
        return text.matches("\\d{1,9}") ? Integer.parseInt(text) : 0;
    }

    /** Free text, such as a reason, comes last in a line, so the first of each key counts. */
    private static Stream<Map<String, String>> records(String text) {
        return text.lines()
                .map(
                        line ->
                                FIELD.matcher(line)
                                        .results()
                                        .collect(
                                                Collectors.toMap(
                                                        field -> field.group(1),
                                                        field -> field.group(2),
                                                        (first, later) -> first)));
    }
}
