package org.orrery.simulator.world;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;
import org.orrery.formats.files.Weather;
import org.orrery.protocol.cluster.JobView;
import org.orrery.protocol.cluster.TaskView;

/**
 * Plays the files in {@code src/test/scripts}, where a line that starts with {@code >} is a
 * command, and the indented lines below it are what it shows. {@code -Dorrery.rewrite=true} brings
 * those up to date, for review as a diff.
 */
@RunWith(Parameterized.class)
public class ScriptsTest extends Scenario {
    private final Path script;
    private final List<Sketch> tasks = new ArrayList<>();
    private double origin;

    public ScriptsTest(Path script) {
        this.script = script;
    }

    @Parameterized.Parameters(name = "{0}")
    public static List<Path> scripts() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/test/scripts"))) {
            return files.sorted().toList();
        }
    }

    @Test
    public void showsWhatItsFileSays() throws IOException {
        StringBuilder played = new StringBuilder();
        for (String line : Files.readAllLines(script)) {
            if (!line.startsWith(" ")) {
                played.append(line).append('\n');
            }
            if (line.startsWith("> ")) {
                play(List.of(line.substring(2).split(" ", -1)))
                        .forEach(shown -> played.append("    ").append(shown).append('\n'));
            }
        }
        if (Boolean.getBoolean("orrery.rewrite")) {
            Files.writeString(script, played);
        }
        assertThat(played.toString()).isEqualTo(Files.readString(script));
    }

    private List<String> play(List<String> words) {
        switch (words.get(0)) {
            case "nodes" -> boot(Sketch.nodes(Integer.parseInt(words.get(1))));
            case "task" ->
                    tasks.add(
                            Sketch.task(
                                            words.get(1),
                                            Double.parseDouble(words.get(2)),
                                            after("after", words).toArray(String[]::new))
                                    .on(after("on", words).toArray(String[]::new)));
            case "submit" -> {
                origin = cluster.nowSeconds();
                cluster.submit("job", Sketch.job(tasks.toArray(Sketch[]::new)));
            }
            case "cancel" -> cluster.cancel("job");
            case "pass" -> pass(Double.parseDouble(words.get(1)));
            case "status" -> {
                return status();
            }
            case "finish" -> {
                return runs(finish("job"));
            }
            case "cut", "mend" ->
                    cluster.strike(
                            Weather.Kind.CUT,
                            after(words.get(0), words),
                            after("from", words),
                            words.get(0).equals("cut"));
            case "mute", "unmute" ->
                    cluster.strike(
                            Weather.Kind.MUTE,
                            after(words.get(0), words),
                            after("from", words),
                            words.get(0).equals("mute"));
            default ->
                    after(words.get(0), words)
                            .forEach(node -> strike(words.get(0), cluster.node(node)));
        }
        return List.of();
    }

    private static void strike(String fault, VirtualNode node) {
        switch (fault) {
            case "kill" -> node.kill();
            case "crash" -> node.crash();
            case "boot" -> node.boot();
            case "freeze", "thaw" -> node.setFrozen(fault.equals("freeze"));
            default -> throw new IllegalArgumentException(fault);
        }
    }

    /** The comma-separated list that follows a word, if that is there. */
    private static List<String> after(String word, List<String> words) {
        return words.contains(word)
                ? List.of(words.get(words.indexOf(word) + 1).split(",", -1))
                : List.of();
    }

    private List<String> status() {
        return List.of(
                "mappers "
                        + String.join(", ", cluster.mapperIds())
                        + "; "
                        + cluster.status().nodes().stream()
                                .map(
                                        node ->
                                                node.id()
                                                        + " "
                                                        + node.state()
                                                                .name()
                                                                .toLowerCase(Locale.ROOT))
                                .collect(Collectors.joining(", ")));
    }

    private List<String> runs(JobView job) {
        Set<String> accepted =
                job.tasks().stream()
                        .flatMap(task -> task.history().stream())
                        .filter(TaskView.AttemptView::accepted)
                        .map(TaskView.AttemptView::assignment)
                        .collect(Collectors.toSet());
        pass(5);
        return Stream.concat(
                        cluster.trials().stream()
                                .map(
                                        trial ->
                                                String.format(
                                                        Locale.ROOT,
                                                        "%s on %s from %.0f to %.0f%s",
                                                        trial.task().task(),
                                                        trial.node(),
                                                        trial.start() - origin,
                                                        trial.finish() - origin,
                                                        accepted.contains(trial.assignment())
                                                                ? ""
                                                                : ", not used")),
                        Stream.of(job.state().name().toLowerCase(Locale.ROOT)))
                .toList();
    }
}
