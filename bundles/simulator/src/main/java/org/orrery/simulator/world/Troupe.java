package org.orrery.simulator.world;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Job;
import org.orrery.api.model.Node;
import org.orrery.api.model.Task;
import org.orrery.engine.executor.Cargo;
import org.orrery.engine.executor.ExecutorEffect;
import org.orrery.engine.mission.Listing;
import org.orrery.formats.files.Mockup;
import org.orrery.formats.files.Mockup.Habit;
import org.orrery.protocol.history.JobRecord;
import org.orrery.protocol.mission.Item;
import org.orrery.protocol.mission.Modes;
import org.orrery.protocol.mission.Run;
import org.orrery.protocol.mission.Serials;
import org.orrery.protocol.model.Outcome;

/**
 * Stands in for the programs of missions' runs, and knows what each run was really given and made.
 */
final class Troupe {
    private final World world;
    private final Map<String, Mockup> mockups = new HashMap<>();
    private final Map<String, Run> runs = new HashMap<>();

    /** By the run's job. */
    private final Map<String, List<Item>> batches = new HashMap<>();

    private Predicate<Item> isPoison = item -> false;

    Troupe(World world) {
        this.world = world;
    }

    void cast(String mission, Mockup mockup) {
        mockups.put(mission, mockup);
    }

    void poison(Predicate<Item> test) {
        isPoison = test;
    }

    /** A map names a job, which may be a run. */
    void announced(JobRecord record) {
        if (record.run() != null && runs.putIfAbsent(record.id(), record.run()) == null) {
            Job job = requireNonNull(world.definitions.get(record.definition()));
            world.jobs.put(record.id(), job);
            world.promises.submitted(record.id(), job);
        }
    }

    /**
     * What a program does, if it is one of a run. {@code task} has only the mode that it runs in.
     */
    Optional<Programs.Behaviour> behaviour(ExecutorEffect.Start start, Task task, Node node) {
        String job = start.attempt().task().job();
        Run run = runs.get(job);
        if (run == null) {
            return Optional.empty();
        }
        if (start.helping() != null) {
            Breach.unless(
                    Serials.of(start.helping().items().stream().map(Item::id)).equals(run.items()),
                    () -> job + " starts on other items than its own");
            batches.put(job, start.helping().items());
        }
        List<Item> batch = batch(run);
        boolean isFirst = task.inputs().isEmpty();
        double overhead = isFirst ? mockup(run).overheadSeconds() : 0;
        double seconds =
                Math.max(
                        0,
                        Modes.inRun(task.modes().get(0), batch.size(), List.of())
                                        .guessedSeconds(node)
                                - overhead);
        int steps = habit(run).checkpoints() ? batch.size() : 0;
        boolean speaks =
                start.attempt().rank() == 0
                        && task.id()
                                .equals(requireNonNull(world.jobs.get(job)).tasks().get(0).id());
        return Optional.of(
                new Programs.Behaviour(
                        seconds,
                        isFirst && batch.stream().anyMatch(isPoison) ? 1 : 0,
                        fileNames(run).size() * fileBytes(run),
                        task.isReplicated() ? Programs.Output.REPEATABLE : Programs.Output.UNIQUE,
                        steps == 0 ? 0 : seconds / steps,
                        overhead,
                        steps,
                        speaks ? events(run) : List.of()));
    }

    Listing list(Run run, List<Digest> results) {
        List<Listing.File> files = new ArrayList<>();
        List<String> names = fileNames(run);
        long bytes = fileBytes(run);
        for (Digest tree : results) {
            for (String name : names) {
                files.add(new Listing.File(tree, name, bytes));
                world.sizes.put(new Cargo.Files(tree, name), bytes);
            }
        }
        return new Listing(run, results, files);
    }

    private List<String> fileNames(Run run) {
        Integer files = habit(run).files();
        return files == null && !batch(run).isEmpty()
                ? batch(run).stream().map(Item::fileName).toList()
                : IntStream.rangeClosed(1, Objects.requireNonNullElse(files, 1))
                        .mapToObj(number -> run.application() + number)
                        .toList();
    }

    private long fileBytes(Run run) {
        return Objects.requireNonNullElse(
                habit(run).fileBytes(),
                (long) batch(run).stream().mapToLong(Item::bytes).average().orElse(0));
    }

    /** What is found in an item hangs on the seed and on the sensor's name for it alone. */
    private List<String> events(Run run) {
        List<String> subjects =
                batch(run).isEmpty()
                        ? List.of(Long.toString(run.serial().number()))
                        : batch(run).stream().map(item -> item.path().split("@", 2)[0]).toList();
        List<String> events = new ArrayList<>();
        habit(run)
                .raises()
                .forEach(
                        (event, mean) -> {
                            for (String subject : subjects) {
                                SplittableRandom random = world.dice(run.name(), event, subject);
                                for (double at = random.nextExponential();
                                        at < mean && events.size() < Outcome.MAX_EVENTS;
                                        at += random.nextExponential()) {
                                    events.add(event);
                                }
                            }
                        });
        return events;
    }

    private List<Item> batch(Run run) {
        return batches.getOrDefault(run.job(), List.of());
    }

    private Habit habit(Run run) {
        return mockup(run).habit(run.application());
    }

    private Mockup mockup(Run run) {
        return requireNonNull(mockups.get(run.mission()));
    }
}
