package org.orrery.commands.internal.base;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** Reads variables of the environment. */
public final class Variables {
    private Variables() {}

    /** One that is empty is not set, as in a shell: as a path it would be the working folder. */
    public static Optional<Path> path(Map<String, String> environment, String name) {
        return Optional.ofNullable(environment.get(name))
                .filter(value -> !value.isEmpty())
                .map(Path::of);
    }
}
