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
        Optional<Shell> used = wrapper.isSet() ? Optional.empty() : kennel.take(logLimitBytes);
        Pids pids = Pids.fromNow();
        Shell shell =
                used.isPresent() && obeys(used.get(), handle, mark, role)
                        ? used.get()
                        : startFor(handle, mark, role, logLimitBytes);
        if (wrapper.isSet()) {
            shell.letGo();
        } else {
            kennel.putToWork(shell);
        }
        if (!shell.awaitStart()) {
            throw wrapper.isSet() ? wrapper.failure(handle, shell.process()) : Shell.unfit(null);
        }
        return new Supervisor.Child(mark, shell, kennel, pids);
    }

    private Shell startFor(Handle handle, Mark mark, List<String> role, long logLimitBytes)
            throws IOException {
        Shell fresh = kennel.start(logLimitBytes);
        if (!obeys(fresh, handle, mark, role)) {
            throw Shell.unfit(null);
        }
        return fresh;
    }

    /** A shell may have been killed while it was at rest. */
    private static boolean obeys(Shell shell, Handle handle, Mark mark, List<String> role) {
        try {
            shell.order(handle, mark, role);
            return true;
        } catch (IOException gone) {
            shell.letGo();
            return false;
        }
    }
}
