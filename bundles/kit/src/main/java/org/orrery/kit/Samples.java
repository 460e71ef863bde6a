package org.orrery.kit;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.orrery.api.model.Input;
import org.orrery.api.model.Job;
import org.orrery.api.model.Link;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Network;
import org.orrery.api.model.Node;
import org.orrery.api.model.Priority;
import org.orrery.api.model.Resources;
import org.orrery.api.model.Task;

/**
 * Seeded problems with all that a job may ask for: slots, memory, labels, fixed nodes and gangs.
 */
public final class Samples {
    private static final String LABEL = "camera";

    private Samples() {}

    /** Four unequal nodes, n1 to n4, in a chain of unequal links. */
    public static Network network(Random random) {
        List<Node> nodes = new ArrayList<>();
        List<Link> links = new ArrayList<>();
        for (int number = 1; number <= 4; number++) {
            nodes.add(
                    new Node(
                            "n" + number,
                            0.5 + 2 * random.nextDouble(),
                            new Resources(number == 1 ? 2 : 1 + random.nextInt(3), 100, Map.of()),
                            number % 2 == 1 ? Set.of(LABEL) : Set.of()));
            if (number > 1) {
                links.add(new Link("n" + (number - 1), "n" + number, 1 + random.nextInt(100)));
            }
        }
        return new Network(nodes, links);
    }

    /** A job that fits any {@link #network}. Its first task, t0, fits any node of one. */
    public static Job job(Random random, int tasks) {
        List<Task> all = new ArrayList<>(List.of(task("t0", List.of(), List.of())));
        while (all.size() < tasks) {
            List<Input> inputs =
                    all.stream()
                            .filter(earlier -> random.nextInt(6) == 0)
                            .map(earlier -> new Input(earlier.id(), null, random.nextInt(50)))
                            .toList();
            int oddity = random.nextInt(8);
            Mode mode =
                    new Mode(
                            oddity == 0 ? 2 : 1,
                            List.of(),
                            List.of(),
                            oddity == 1 ? List.of(LABEL) : List.of(),
                            new Resources(oddity == 2 ? 2 : 1, random.nextInt(100), Map.of()),
                            oddity == 3 ? 0 : 10 * random.nextDouble(),
                            Map.of());
            all.add(
                    task("t" + all.size(), inputs, oddity == 4 ? List.of("n2") : List.of())
                            .with(inputs, List.of(mode)));
        }
        return job(all);
    }

    /** A job of these tasks. */
    public static Job job(List<Task> tasks) {
        return new Job("sample", Priority.MEDIUM, null, Map.of(), tasks, Map.of());
    }

    /** A task that takes one slot for ten seconds, on one of these nodes or else on any. */
    public static Task task(String id, List<Input> inputs, List<String> nodes) {
        Mode mode =
                new Mode(1, List.of(), List.of(), List.of(), Resources.ONE_SLOT, 10.0, Map.of());
        return new Task(id, null, inputs, List.of(mode), nodes, Map.of(), 0, null, false);
    }
}
