package org.orrery.api.adapter;

import java.util.List;
import java.util.Map;
import org.orrery.api.model.Resources;

/**
 * What to run.
 *
 * @param command an argument vector
 * @param environment added to the node's own
 * @param resources what the attempt was granted
 */
public record Launch(List<String> command, Map<String, String> environment, Resources resources) {
    public Launch {
        command = List.copyOf(command);
        environment = Map.copyOf(environment);
    }
}
