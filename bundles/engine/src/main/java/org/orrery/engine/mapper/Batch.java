package org.orrery.engine.mapper;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Content;
import org.orrery.api.model.Job;
import org.orrery.api.model.Priority;
import org.orrery.api.model.Task;
import org.orrery.engine.history.MissionFacts;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.message.Portion;
import org.orrery.protocol.mission.Item;
import org.orrery.protocol.mission.Modes;
import org.orrery.protocol.mission.Serials;

/**
 * The items of a mission's run, by the trees that hold them. A job that a user submitted has none.
 */
record Batch(Map<Asset, List<Item>> items, Set<Asset> whole) {
    static final Batch NONE = new Batch(Map.of(), Set.of());

    /** Empty if the lot of an item is unknown. */
    static Optional<Batch> of(Serials ids, MissionFacts facts) {
        return facts.find(ids).map(items -> new Batch(items, wholeOf(items, facts)));
    }

    private static Set<Asset> wholeOf(Map<Asset, List<Item>> items, MissionFacts facts) {
        Set<Asset> whole = new HashSet<>();
        items.forEach(
                (tree, some) -> {
                    List<Item> lot = facts.lotOf(tree).orElseThrow().items();
                    if (some.size()
                            == lot.stream()
                                    .filter(item -> item.tree().equals(tree.digest()))
                                    .count()) {
                        whole.add(tree);
                    }
                });
        return whole;
    }

    /** The name of one of the trees among the files of the job that schedulers see. */
    static String pathOf(Asset tree) {
        return "in/" + tree.owner() + "/" + tree.digest();
    }

    /**
     * An application's job as schedulers and estimators are to see it: with the times of this many
     * items, and with those among the files of its first tasks, so that they count the bytes that
     * have to move.
     */
    Job fill(Job template, Priority priority, @Nullable Double deadlineSeconds) {
        Map<String, Content> files = new HashMap<>(template.files());
        items.forEach(
                (tree, some) ->
                        files.put(
                                pathOf(tree),
                                new Content(
                                        tree.digest(),
                                        some.stream().mapToLong(Item::bytes).sum())));
        List<String> paths = items.keySet().stream().map(Batch::pathOf).toList();
        int count = items.values().stream().mapToInt(List::size).sum();
        List<Task> tasks = new ArrayList<>();
        for (Task task : template.tasks()) {
            List<String> read = task.inputs().isEmpty() ? paths : List.of();
            tasks.add(
                    task.with(
                            task.inputs(),
                            task.modes().stream()
                                    .map(mode -> Modes.inRun(mode, count, read))
                                    .toList()));
        }
        return new Job(template.name(), priority, deadlineSeconds, template.params(), tasks, files);
    }

    List<Portion> portions(Stock stock) {
        return items.entrySet().stream()
                .map(
                        each ->
                                new Portion(
                                        each.getKey(),
                                        each.getValue(),
                                        whole.contains(each.getKey()),
                                        stock.holders(each.getKey())))
                .toList();
    }
}
