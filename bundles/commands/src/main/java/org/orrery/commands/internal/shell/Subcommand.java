package org.orrery.commands.internal.shell;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.orrery.commands.internal.local.Deputy;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/**
 * What each command is: something that returns an exit status, under the root that it was given to.
 */
public abstract class Subcommand implements Callable<Integer> {
    @Spec private @Nullable CommandSpec spec;

    protected final Invocation orrery() {
        return (Invocation) requireNonNull(spec).root().userObject();
    }

    /**
     * Has the command line run this command, for one that a node's console cannot: bundles see
     * neither the JDK's signer nor the adapters that end a dead node's tasks.
     */
    protected final int handOver() throws IOException, InterruptedException {
        return new Deputy(orrery().caller()).run(words());
    }

    /** This command as it was typed. */
    protected final List<String> words() {
        return requireNonNull(spec).root().commandLine().getParseResult().originalArgs();
    }
}
