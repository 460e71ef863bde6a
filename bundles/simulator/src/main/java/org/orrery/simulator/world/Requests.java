package org.orrery.simulator.world;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.orrery.protocol.cluster.Refusal;

/**
 * Users' requests, each of which is repeated until a mapper confirms it, as the commands do. Users
 * reach every node that is awake.
 */
final class Requests {
    private static final double POLL_SECONDS = 0.25;

    private final World world;
    private int unconfirmed;

    Requests(World world) {
        this.world = world;
    }

    /** Those that are awake, the best-ranked first. */
    List<VirtualMapper> mappers() {
        return world.nodes.values().stream()
                .filter(VirtualNode::isAwake)
                .flatMap(node -> node.mapper().stream())
                .toList();
    }

    boolean areConfirmed() {
        return unconfirmed == 0;
    }

    void make(String words, Request request) {
        unconfirmed++;
        world.chronicle.note(Chronicle.Topic.USER, words);
        repeat(words, request, null);
    }

    /** Stays with one mapper while that is there, but now and then tries another. */
    private void repeat(String words, Request request, @Nullable VirtualMapper last) {
        List<VirtualMapper> mappers = mappers();
        VirtualMapper mapper =
                mappers.isEmpty()
                        ? null
                        : mappers.contains(last) && !world.happens(0.02)
                                ? last
                                : mappers.get(world.random.nextInt(mappers.size()));
        if (mapper == null || !isConfirmed(words, request, mapper)) {
            world.timetable.after(POLL_SECONDS, () -> repeat(words, request, mapper));
        }
    }

    private boolean isConfirmed(String words, Request request, VirtualMapper mapper) {
        try {
            request.make(mapper);
        } catch (Refusal notYet) {
            return false;
        }
        unconfirmed--;
        world.chronicle.note(Chronicle.Topic.USER, mapper.node.id() + " confirms: " + words);
        return true;
    }

    /** Asks once, and throws unless that is confirmed. */
    interface Request {
        void make(VirtualMapper mapper) throws Refusal;
    }
}
