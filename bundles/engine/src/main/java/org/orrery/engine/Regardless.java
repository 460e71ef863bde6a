package org.orrery.engine;

import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Keeps one event or effect that makes no sense from costing those behind it, such as the only news
 * of an attempt's end.
 */
public final class Regardless {
    private Regardless() {}

    /** Acts on all, and only then throws the first failure. */
    public static <T> void forEach(List<T> all, Consumer<T> action) {
        RuntimeException failure = null;
        for (T each : all) {
            try {
                action.accept(each);
            } catch (RuntimeException e) {
                failure = Objects.requireNonNullElse(failure, e);
            }
        }
        if (failure != null) {
            throw failure;
        }
    }
}
