package org.orrery.engine.history;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.orrery.protocol.history.Attempt;
import org.orrery.protocol.history.Fact;
import org.orrery.protocol.history.Lesson;
import org.orrery.protocol.history.Lot;
import org.orrery.protocol.history.Page;

/** The sending end of one reader's copy of a history. */
public final class Feed {
    /**
     * The most that one page holds, where a fact counts one and so does each output, item or
     * footprint that it names.
     */
    private static final int PAGE_WEIGHT = 1_000;

    private final History history;
    private final Object reader;
    private final Predicate<Fact> concernsReader;
    private long acknowledged;

    /** Between the acknowledged position and this one there is nothing for the reader. */
    private long quietThrough;

    /**
     * A feed from the start of a history.
     *
     * @param reader as it is named when it is the source of a fact
     */
    public Feed(History history, Object reader, Predicate<Fact> concernsReader) {
        this.history = history;
        this.reader = reader;
        this.concernsReader = concernsReader;
    }

    /** The reader says where it is. It knows best, even if that is further back than before. */
    public void acknowledge(long position) {
        quietThrough = position < acknowledged ? position : Math.max(position, quietThrough);
        acknowledged = position;
    }

    /** Where the reader last said that it was. */
    public long acknowledged() {
        return acknowledged;
    }

    /** How far the reader has all that concerns it. */
    public long reached() {
        if (quietThrough == history.end()) {
            return quietThrough;
        }
        for (Entry entry : history.after(quietThrough)) {
            if (isDue(entry)) {
                quietThrough = entry.position - 1;
                return quietThrough;
            }
        }
        quietThrough = history.end();
        return quietThrough;
    }

    /** Whether the reader lacks something. */
    public boolean hasNews() {
        return reached() < history.end();
    }

    /** What the reader should be told next. */
    public Page page(long nowNanos) {
        List<Fact> facts = new ArrayList<>();
        int weight = 0;
        for (Entry entry : history.after(reached())) {
            if (isDue(entry)) {
                if (weight >= PAGE_WEIGHT) {
                    return new Page(acknowledged, entry.position - 1, false, facts);
                }
                facts.add(entry.at(nowNanos));
                weight += weight(entry.fact);
            }
        }
        return new Page(acknowledged, history.end(), true, facts);
    }

    private static int weight(Fact fact) {
        if (fact instanceof Attempt attempt) {
            return 1 + attempt.read().size();
        }
        if (fact instanceof Lot lot) {
            return 1 + lot.items().size();
        }
        return fact instanceof Lesson lesson ? 1 + lesson.profile().footprints().size() : 1;
    }

    private boolean isDue(Entry entry) {
        return !entry.isFrom(reader) && concernsReader.test(entry.fact);
    }
}
