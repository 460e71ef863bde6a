package org.orrery.dashboard;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.orrery.dashboard.Chart.Run;

/** Finds the chain of tasks that a job's end had to wait for, and what filled the gaps in it. */
final class CriticalPath {
    /**
     * Each node counts a job's age for itself, so a task may seem to start this much before its
     * input is made.
     */
    private static final double SKEW_SECONDS = 0.5;

    private final List<Chart.Task> tasks;
    private final Map<String, Spans> busyByNode = new HashMap<>();

    CriticalPath(List<Chart.Task> tasks) {
        this.tasks = tasks;
        Chart.forEachPart(
                tasks,
                (node, run) ->
                        busyByNode
                                .computeIfAbsent(node, any -> new Spans())
                                .add(run.startSeconds(), run.finishSeconds()));
    }

    List<Account.Step> steps() {
        Deque<Link> chain = new ArrayDeque<>();
        Optional<Link> next =
                latest(
                        IntStream.range(0, tasks.size())
                                .boxed()
                                .flatMap(
                                        task ->
                                                tasks
                                                        .get(task)
                                                        .decisive()
                                                        .map(run -> new Link(task, run))
                                                        .stream()));
        while (next.isPresent()) {
            chain.addFirst(next.get());
            next = awaitedBy(next.get());
        }
        List<Account.Step> steps = new ArrayList<>();
        double reached = 0;
        for (Link link : chain) {
            steps.add(
                    new Account.Step(
                            link.task,
                            tasks.get(link.task).runs().indexOf(link.run),
                            shares(link, reached)));
            reached = Math.max(reached, link.run.finishSeconds());
        }
        return steps;
    }

    /**
     * An input that was made later is one that the task went without, or that was made again for
     * another.
     */
    private Optional<Link> awaitedBy(Link reader) {
        return latest(
                tasks.get(reader.task).inputs().stream()
                        .flatMap(
                                input ->
                                        tasks.get(input).runs().stream()
                                                .map(run -> new Link(input, run)))
                        .filter(
                                made ->
                                        made.run.fate() == Chart.Fate.COUNTED
                                                && made.run.finishSeconds()
                                                        <= reader.run.startSeconds()
                                                                + SKEW_SECONDS));
    }

    /** Of two that end together, the later in the graph has had to wait for more. */
    private static Optional<Link> latest(Stream<Link> links) {
        return links.max(
                Comparator.comparingDouble((Link link) -> link.run.finishSeconds())
                        .thenComparingInt(Link::task));
    }

    private Account.Shares shares(Link link, double from) {
        double start = Math.max(from, link.run.startSeconds());
        Spans explained = new Spans();
        List<Run> runs = tasks.get(link.task).runs();
        runs.forEach(run -> explained.add(run.startSeconds(), run.finishSeconds()));
        double repeated = explained.secondsWithin(from, start);
        runs.stream()
                .flatMap(run -> run.hauls().stream())
                .forEach(haul -> explained.add(haul.startSeconds(), haul.finishSeconds()));
        double moving = explained.secondsWithin(from, start);
        link.run
                .nodes()
                .forEach(
                        node ->
                                requireNonNull(busyByNode.get(node))
                                        .forEachWithin(from, start, explained::add));
        double held = explained.secondsWithin(from, start);
        return new Account.Shares(
                Math.max(0, link.run.finishSeconds() - start),
                repeated,
                moving - repeated,
                held - moving,
                start - from - held);
    }

    private record Link(int task, Run run) {}
}
