package org.orrery.commands.internal;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ParentCommand;

/**
 * What each command is: something that returns an exit status, under the root that it was given to.
 */
abstract class Subcommand implements Callable<Integer> {
    @ParentCommand private @Nullable Orrery root;

    final Orrery orrery() {
        return requireNonNull(root);
    }
}
