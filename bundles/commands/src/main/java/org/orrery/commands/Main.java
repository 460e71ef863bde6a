package org.orrery.commands;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.orrery.commands.caller.Caller;
import org.orrery.commands.internal.base.Variables;

/** The command line. */
public final class Main {
    /** How long an interrupted command may take to clean up. */
    private static final long CLEAN_UP_SECONDS = 60;

    private Main() {}

    /** Runs one command and exits with its status. */
    public static void main(String[] arguments) {

        Caller caller =
                new Caller(
                        System.out,
                        System.err,
                        Integer.getInteger("orrery.columns", 0),
                        Path.of(System.getProperty("orrery.home", "")),
                        Path.of(""),
                        Variables.path(System.getenv(), "ORRERY_CLUSTER").orElse(null));

        // What a user's plug-in prints must not pass for a command's answer.
        System.setOut(System.err);

        // A signal becomes an interrupt, as Ctrl-C does in Karaf's console, so that a command
        // cleans up by the same code however it ends.
        Thread command = Thread.currentThread();
        CountDownLatch finished = new CountDownLatch(1);
        Runtime.getRuntime()
                .addShutdownHook(new Thread(() -> interruptAndAwait(command, finished)));
        int status;
        try {
            status = new Commands(caller).execute(List.of(arguments));
        } finally {
            finished.countDown();
        }
        System.exit(status);
    }

    private static void interruptAndAwait(Thread command, CountDownLatch finished) {
        command.interrupt();
        try {
            if (!finished.await(CLEAN_UP_SECONDS, TimeUnit.SECONDS)) {
                System.err.println("orrery: gave up waiting for the command to clean up");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
