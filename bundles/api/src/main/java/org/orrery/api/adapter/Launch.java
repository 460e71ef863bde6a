package org.orrery.api.adapter;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Resources;

/**
 * What to run.
 *
 * @param command an argument vector
 * @param environment added to the node's own
 * @param resources what the attempt was granted
 * @param timeout after which the host stops it, or null for none. An adapter need not see to that
 */
public record Launch(
        List<String> command,
        Map<String, String> environment,
        Resources resources,
        @Nullable Duration timeout) {
    public Launch {
        command = List.copyOf(command);
        environment = Map.copyOf(environment);
    }

    /** One with no timeout. */
    public Launch(List<String> command, Map<String, String> environment, Resources resources) {
        this(command, environment, resources, null);
    }
}
