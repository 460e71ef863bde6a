package org.orrery.protocol.mission;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Priority;

/**
 * A job that a mission runs again and again.
 *
 * @param reads the buffer whose items its runs are given
 * @param writes the buffer that its results go to
 * @param batch the most items in one run
 * @param parallel the most runs at once
 * @param deadlineSeconds counted from when a run is due, or null for none
 */
public record Application(
        String id,
        @Nullable String reads,
        @Nullable String writes,
        Start start,
        int batch,
        int parallel,
        Priority priority,
        List<Raise> raises,
        @Nullable Double deadlineSeconds,
        @Nullable Outlet deliver) {
    /** An assignment names each of its items, and has to fit in one message beside others. */
    public static final int MAX_BATCH = 1_000;

    public static final int MAX_PARALLEL = 256;

    public Application {
        Mission.requireName(id);
        requireNonNull(priority, "priority");
        raises = List.copyOf(raises);
        if (batch < 1 || batch > MAX_BATCH || parallel < 1 || parallel > MAX_PARALLEL) {
            throw new IllegalArgumentException(
                    "application %s must have a batch from 1 to %d, and from 1 to %d runs at once"
                            .formatted(id, MAX_BATCH, MAX_PARALLEL));
        }
        if (start.items() != null && reads == null) {
            throw new IllegalArgumentException(
                    "application " + id + " starts on items, but reads no buffer");
        }
    }

    /** Its priority while it has yet to commit so many items. */
    public Priority priorityAt(int items) {
        return raises.stream()
                .filter(raise -> items >= raise.items())
                .map(Raise::to)
                .reduce(priority, (one, other) -> one.compareTo(other) >= 0 ? one : other);
    }

    /** Whether its results become items. */
    public boolean makesItems() {
        return writes != null || deliver != null;
    }

    /** When a run is due: once so many items wait, on a period, or for each event of this name. */
    public record Start(
            @Nullable Integer items, @Nullable Double everySeconds, @Nullable String event) {
        public Start {
            if (Stream.of(items, everySeconds, event).filter(Objects::nonNull).count() != 1
                    || (items != null && items < 1)
                    || (everySeconds != null && !(everySeconds > 0))) {
                throw new IllegalArgumentException(
                        "a start has one of these: a count above 0, a period above 0, an event");
            }
        }
    }

    /** A priority that holds from so many items on. */
    public record Raise(int items, Priority to) {
        public Raise {
            requireNonNull(to, "to");
        }
    }
}
