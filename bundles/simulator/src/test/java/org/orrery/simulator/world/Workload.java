package org.orrery.simulator.world;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import org.orrery.api.model.Content;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Job;
import org.orrery.api.model.Node;
import org.orrery.api.model.Priority;
import org.orrery.api.model.Resources;

/** Random nodes, and random jobs and programs for them. */
final class Workload {
    private final SplittableRandom random;
    private final List<Node> nodes = new ArrayList<>();

    /** Whether jobs have gangs, modes, devices, checkpoints and replicas. */
    private final boolean isRich;

    /** The node that flips bits in what is voted on, if any does. */
    private final String flipper;

    Workload(SplittableRandom random, boolean isRich) {
        this.random = random;
        this.isRich = isRich;
        for (int count = 1 + random.nextInt(3) + random.nextInt(4); nodes.size() < count; ) {
            Resources capacity =
                    new Resources(
                            1 + random.nextInt(2),
                            Resources.UNLIMITED_MEMORY,
                            Map.of("gpu", 1 + random.nextInt(2)));
            Node node =
                    new Node(
                            "n" + (nodes.size() + 1),
                            0.5 + random.nextDouble() * 2,
                            capacity,
                            Set.of(random.nextInt(6) == 0 ? "arm64" : "amd64"));
            nodes.add(
                    isRich && random.nextInt(3) == 0
                            ? node.with(Sketch.board("any", random.nextDouble()).devices())
                            : node);
        }
        // With fewer, setting it aside could leave a job without the nodes that it needs.
        flipper =
                isRich && nodes.size() > 3 && random.nextBoolean()
                        ? nodes.get(random.nextInt(nodes.size())).id()
                        : "";
    }

    List<Node> nodes() {
        return nodes;
    }

    String flipper() {
        return flipper;
    }

    Programs programs(boolean mayOverrun) {
        SplittableRandom luck = random.split();
        return (task, node, attempt) -> {
            double seconds =
                    luck.nextDouble() * luck.nextDouble() * 9
                            + (mayOverrun && luck.nextInt(40) == 0 ? 30 : 0);
            Programs.Output output =
                    task.id().startsWith("same")
                            ? Programs.Output.REPEATABLE
                            : task.id().startsWith("void")
                                    ? Programs.Output.EMPTY
                                    : Programs.Output.UNIQUE;
            boolean flips =
                    task.isReplicated()
                            && output == Programs.Output.REPEATABLE
                            && node.id().equals(flipper);
            return new Programs.Behaviour(
                    seconds,
                    luck.nextInt(40) == 0 ? 1 : 0,
                    luck.nextInt(200_000_000),
                    flips ? Programs.Output.FLIPPED : output,
                    isRich && luck.nextBoolean() ? 0.7 : 0);
        };
    }

    /** A job with a shipped file, which the nodes of these ids can run without the flipper. */
    Job job(String file, List<String> ids) {
        List<String> sound = ids.stream().filter(id -> !id.equals(flipper)).toList();
        List<String> names = new ArrayList<>();
        List<Sketch> tasks = new ArrayList<>();
        for (int count = 1 + random.nextInt(14); tasks.size() < count; ) {
            String name =
                    List.of("t", "t", "t", "t", "same", "same", "void").get(random.nextInt(7))
                            + tasks.size();
            List<String> inputs =
                    names.stream().filter(earlier -> random.nextInt(names.size() + 2) < 2).toList();
            int required =
                    random.nextInt(6) == 0 ? random.nextInt(inputs.size() + 1) : inputs.size();
            int parts = required > 0 && random.nextInt(5) == 0 ? 1 : 0;
            Sketch task =
                    Sketch.task(
                                    name,
                                    random.nextDouble() * 5,
                                    inputs.subList(parts, required).toArray(String[]::new))
                            .waitsFor(
                                    random.nextInt(10),
                                    inputs.subList(required, inputs.size()).toArray(String[]::new))
                            .retries(random.nextInt(2));
            inputs.subList(0, parts).forEach(input -> task.readsPartOf(input, 1000));
            switch (random.nextInt(10)) {
                case 0 -> task.on(sound.get(random.nextInt(sound.size())));
                case 1 -> task.keep();
                case 2 -> task.file("model");
                default -> enrich(task, !name.startsWith("t"), sound.size());
            }
            names.add(name);
            tasks.add(task);
        }
        Job job =
                Sketch.job(
                        "app" + random.nextInt(2),
                        List.of(Priority.values()).get(random.nextInt(3)),
                        random.nextBoolean() ? null : 1 + random.nextDouble() * 30,
                        tasks.toArray(Sketch[]::new));
        Map<String, Content> files = new HashMap<>(job.files());
        files.put("model", new Content(Digest.of(file.getBytes(UTF_8)), 50_000_000));
        return job.withFiles(files);
    }

    private void enrich(Sketch task, boolean isRepeatable, int room) {
        if (!isRich) {
            return;
        }
        if (isRepeatable ? random.nextInt(3) > 0 : random.nextInt(60) == 0) {
            task.replicas(2 + random.nextInt(2));
            if (random.nextInt(4) == 0) {
                task.mode(0, 1, random.nextDouble()).mode(1, 0, 3);
            }
            return;
        }
        switch (random.nextInt(6)) {
            case 0 -> task.device("gpu");
            case 1 -> task.mode(1 + random.nextInt(room), 0, random.nextDouble() * 5);
            case 2, 3 ->
                    task.mode(1, 0, 8)
                            .mode(0, 1, 4)
                            .mode(2, 0, 4)
                            .mode(1, 1, 3)
                            .mode(2, 1, random.nextDouble() * 3);
            default -> {}
        }
    }
}
