package org.orrery.adapter.process.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import org.orrery.api.adapter.Handle;
import org.orrery.api.adapter.Launch;

/** Hands attempts to supervisors: to one that is at rest if there is one, and else to a new one. */
final class Spawner {
    private final Roles roles;
    private final Kennel kennel;

    Spawner(Map<String, String> nodeEnvironment, Executor threads) {
        roles = new Roles(nodeEnvironment);
        kennel = new Kennel(roles, threads);
    }

    Kennel kennel() {
        return kennel;
    }

    /** Returns once any JVM can find the attempt by its mark, and a wrapper has let it start. */
    Supervisor.Child spawn(Handle handle, Launch launch, long logLimitBytes, Wrapper wrapper)
            throws IOException {
        Mark mark = Mark.of(handle);
        List<String> role = roles.of(handle, mark, launch, wrapper);
        if (!Files.isDirectory(handle.work())) {
            throw new IOException("the task's folder " + handle.work() + " is missing");
        }
        // A task in a sandbox must share its pipes with no other, even by leaving a process behind.
        Optional<Shell> resting = kennel.take(logLimitBytes, wrapper.isSet());
        Supervisor.Child child =
                resting.flatMap(shell -> order(shell, handle, mark, role)).orElse(null);
        if (child == null) {
            child =
                    order(kennel.start(logLimitBytes), handle, mark, role)
                            .orElseThrow(() -> Shell.unfit(null));
        }
        Shell shell = child.shell();
        if (wrapper.isSet()) {
            shell.letGo();
        } else {
            kennel.putToWork(shell);
        }
        if (!shell.awaitStart()) {
            throw wrapper.isSet() ? wrapper.failure(handle, shell.process()) : Shell.unfit(null);
        }
        return child;
    }

    /** Empty if the shell is gone, as when it has been killed at rest. */
    private Optional<Supervisor.Child> order(
            Shell shell, Handle handle, Mark mark, List<String> role) {
        try {
            return Optional.of(
                    new Supervisor.Child(mark, shell, kennel, shell.order(handle, mark, role)));
        } catch (IOException gone) {
            shell.letGo();
            return Optional.empty();
        }
    }
}
