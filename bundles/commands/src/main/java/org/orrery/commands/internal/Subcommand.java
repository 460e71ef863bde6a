package org.orrery.commands.internal;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/**
 * What each command is: something that returns an exit status, under the root that it was given to.
 */
abstract class Subcommand implements Callable<Integer> {
    @Spec private @Nullable CommandSpec spec;

    final Orrery orrery() {
        return (Orrery) requireNonNull(spec).root().userObject();
    }
}
