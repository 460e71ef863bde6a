package org.orrery.protocol.message;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Member;
import org.orrery.api.model.Names;
import org.orrery.api.model.Task;
import org.orrery.api.model.TaskId;

/**
 * Leave to run a task once.
 *
 * @param id unique across mappers and their terms
 * @param attempt which try at the task this is, from 1
 * @param mode an index into the task's modes
 * @param members one for each node of the gang, in rank order
 * @param inputs in the order of {@link Task#predecessors()}; left out once every member has
 *     started, or it is recalled
 * @param pauseSeconds for how long the plan has its room stand idle, until its inputs are made
 * @param recalled the mapper wants it back: if it has started it runs on, and otherwise it must not
 *     start. So queued work moves between nodes without ever running twice.
 * @param poll the vote that it is a replica in, if any
 * @param checkpoint what it is to start from, if anything; it comes and goes with the inputs
 * @param items those of a mission's run that it reads; they come and go with the inputs
 * @param saved the serial of the last of its own checkpoints that the mapper has seen to. It may
 *     then take another
 */
public record Assignment(
        String id,
        TaskId task,
        int attempt,
        int mode,
        List<Member> members,
        List<Source> inputs,
        double pauseSeconds,
        boolean recalled,
        @Nullable String poll,
        @Nullable Source checkpoint,
        List<Portion> items,
        long saved,
        Muster muster) {

    public Assignment {
        Names.require(id);
        members = List.copyOf(members);
        inputs = List.copyOf(inputs);
        items = List.copyOf(items);
    }

    /** The rank that {@code node} or an annex of its has in this, or -1 if it has no part. */
    public int rankOf(String node) {
        for (int rank = 0; rank < members.size(); rank++) {
            if (members.get(rank).host().equals(node)) {
                return rank;
            }
        }
        return -1;
    }

    /** Whether several nodes are to run it together. */
    public boolean isGang() {
        return members.size() > 1;
    }

    /**
     * What a gang's members need to know of each other.
     *
     * @param isCalled whether they are to keep room for it, and say when they are ready. Until then
     *     they only fetch
     * @param peers their addresses, in rank order. There are none until all are ready, and no
     *     member starts before
     * @param shares the outputs of ranks 1 and up, once all have succeeded. Rank 0 adds them to its
     *     own
     */
    public record Muster(boolean isCalled, List<String> peers, List<Source> shares) {
        public static final Muster NONE = new Muster(false, List.of(), List.of());

        public Muster {
            peers = List.copyOf(peers);
            shares = List.copyOf(shares);
        }
    }

    /**
     * Where a predecessor's output comes from. With neither a digest nor a maker it is not yet
     * known, and a later map will say.
     *
     * @param digest the output, once the mapper has accepted it
     * @param maker until then, the assignment that is to make it
     * @param holders the nodes that have it, or will
     */
    public record Source(@Nullable Digest digest, @Nullable String maker, List<String> holders) {
        public static final Source UNKNOWN = new Source(null, null, List.of());

        /** The task is to go on without this predecessor. */
        public static final Source LEFT_OUT = new Source(Digest.NONE, null, List.of());

        public Source {
            holders = List.copyOf(holders);
        }
    }
}
