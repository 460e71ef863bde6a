package org.orrery.commands.internal.local;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.orrery.commands.caller.Caller;
import org.orrery.commands.internal.client.Errands;

/** The command line, at work for a caller in a node's console. It outlives that node. */
public final class Deputy {
    private final Caller caller;

    public Deputy(Caller caller) {
        this.caller = caller;
    }

    /**
     * Runs a command, passes on what it has printed, and returns its exit status. An interrupt
     * leaves it to finish.
     */
    public int run(List<String> words) throws IOException, InterruptedException {
        Process process =
                command(words)
                        .redirectErrorStream(false)
                        .redirectOutput(ProcessBuilder.Redirect.PIPE)
                        .start();
        Future<byte[]> notes = Errands.start(process.getErrorStream()::readAllBytes);
        Future<byte[]> answer = Errands.start(process.getInputStream()::readAllBytes);
        caller.err().writeBytes(Errands.await(notes));
        caller.err().flush();
        caller.out().writeBytes(Errands.await(answer));
        caller.out().flush();
        return process.waitFor();
    }

    /** Starts a command, and does not wait for it. */
    public void start(List<String> words) throws IOException {
        command(words).start();
    }

    private ProcessBuilder command(List<String> words) {
        ProcessBuilder command =
                LocalNode.detached(
                        Stream.concat(
                                        Stream.of(caller.home().resolve("bin/orrery").toString()),
                                        words.stream())
                                .toArray(String[]::new));
        Stream.ofNullable(caller.cluster())
                .forEach(
                        cluster -> command.environment().put("ORRERY_CLUSTER", cluster.toString()));
        return command.directory(caller.directory().toAbsolutePath().toFile());
    }
}
