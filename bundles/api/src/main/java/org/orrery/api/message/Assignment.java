package org.orrery.api.message;

import java.util.List;
import java.util.Optional;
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
 * @param inputs in the order of {@link Task#predecessors()}; left out once it has started or is
 *     recalled
 * @param recalled the mapper wants it back: if it has started it runs on, and otherwise it must not
 *     start. So queued work moves between nodes without ever running twice.
 */
public record Assignment(
        String id,
        TaskId task,
        int attempt,
        int mode,
        List<Member> members,
        List<Source> inputs,
        boolean recalled) {

    public Assignment {
        Names.require(id);
        members = List.copyOf(members);
        inputs = List.copyOf(inputs);
    }

    /** The part that {@code node} has in this, if any. */
    public Optional<Member> memberOn(String node) {
        return members.stream().filter(member -> member.node().equals(node)).findFirst();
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
