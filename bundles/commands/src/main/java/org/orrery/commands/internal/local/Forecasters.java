package org.orrery.commands.internal.local;

import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.orrery.commands.internal.base.Failure;

/** The forecaster that every distribution ships, and the one that has to be added. */
public final class Forecasters {
    private static final String SHIPPED = "linear";
    private static final String OPTIONAL = "bilstm";

    private Forecasters() {}

    /** What a node must install to forecast with the one of that name; null if nothing. */
    public static @Nullable String optional(String name) throws Failure {
        return switch (name) {
            case SHIPPED -> null;
            case OPTIONAL -> name;
            default ->
                    throw Failure.badInput(
                            "--forecaster must be %s or %s, not '%s'"
                                    .formatted(SHIPPED, OPTIONAL, name));
        };
    }

    /**
     * Says how to get the optional forecaster, if that is the one named and {@code home} lacks it.
     */
    public static void requireAdded(@Nullable String name, Path home) throws Failure {
        if (OPTIONAL.equals(name) && !Files.isDirectory(home.resolve("lib").resolve(name))) {
            throw Failure.badInput(
                    "this distribution lacks the optional forecaster bilstm; in a checkout, ./orrery adds it"
                            + " when given --forecaster bilstm, and 'mvn -Pbilstm package' builds a distribution with it");
        }
    }
}
