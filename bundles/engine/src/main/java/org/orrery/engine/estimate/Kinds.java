package org.orrery.engine.estimate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Job;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Profile;
import org.orrery.api.model.Task;

/** The kinds of one job's tasks, under which their profiles are kept. */
public final class Kinds {
    /**
     * Tasks of one stem beyond this many are one kind, so that one job cannot crowd out all others.
     */
    static final int MAX_APART = 256;

    private static final int RECIPE_DIGITS = 12;
    private static final Pattern NUMBERS = Pattern.compile("\\d+");

    private final Job job;
    private final Map<String, Family> families = new HashMap<>();
    private final String parameters;

    public Kinds(Job job) {
        this.job = job;
        this.parameters = flatten(job.params());
        Map<String, List<Task>> byStem =
                job.tasks().stream().collect(Collectors.groupingBy(Kinds::stem));
        byStem.forEach(
                (stem, tasks) -> {
                    Family family = new Family(stem, tasks);
                    tasks.forEach(task -> families.put(task.id(), family));
                });
    }

    /** The kind of one of the job's tasks in one of its modes. */
    public Profile.Kind of(Task task, int mode) {
        Family family = family(task);
        if (family.tasks.size() > MAX_APART) {
            return family.pooled.computeIfAbsent(
                    mode,
                    key ->
                            new Profile.Kind(
                                    job.name(), family.stem + "*", mode, digest(parameters)));
        }
        String command = String.join("\0", task.modes().get(mode).command());
        return new Profile.Kind(
                job.name(),
                task.id(),
                mode,
                digest(String.join("\0\0", command, flatten(task.env()), parameters)));
    }

    /** Whether a task shares its kind with others, whose times may differ from its own. */
    boolean isPooled(Task task) {
        return family(task).tasks.size() > MAX_APART;
    }

    /** Whether the job tells a task from the others of its stem by what it guesses of them. */
    boolean isGuessedApart(Task task) {
        return family(task).isGuessedApart;
    }

    /** The kinds of all the items of a task's {@code each}; the same list for each of them. */
    List<Profile.Kind> siblings(Task task, int mode) {
        if (task.item() == null || isPooled(task)) {
            return List.of();
        }
        Family family = family(task);
        return family.kinds.computeIfAbsent(
                mode,
                key ->
                        family.tasks.stream()
                                .filter(each -> each.item() != null && mode < each.modes().size())
                                .map(each -> of(each, mode))
                                .toList());
    }

    private Family family(Task task) {
        return requireNonNull(families.get(task.id()));
    }

    /** Generated jobs number their tasks instead of using {@code each}. */
    private static String stem(Task task) {
        String id = task.id();
        return task.item() != null && id.endsWith(task.item())
                ? id.substring(0, id.length() - task.item().length())
                : NUMBERS.matcher(id).replaceAll("");
    }

    private static String flatten(Map<String, String> variables) {
        return new TreeMap<>(variables)
                .entrySet().stream().map(Object::toString).collect(Collectors.joining("\0"));
    }

    private static String digest(String text) {
        return Digest.of(text.getBytes(UTF_8)).hex().substring(0, RECIPE_DIGITS);
    }

    private static final class Family {
        final String stem;
        final List<Task> tasks;
        final boolean isGuessedApart;
        final Map<Integer, Profile.Kind> pooled = new HashMap<>();
        final Map<Integer, List<Profile.Kind>> kinds = new HashMap<>();

        Family(String stem, List<Task> tasks) {
            this.stem = stem;
            this.tasks = tasks;
            Mode first = tasks.get(0).modes().get(0);
            isGuessedApart =
                    tasks.stream()
                            .map(task -> task.modes().get(0))
                            .anyMatch(
                                    mode ->
                                            !mode.secondsOn().isEmpty()
                                                    || !Objects.equals(
                                                            mode.seconds(), first.seconds()));
        }
    }
}
