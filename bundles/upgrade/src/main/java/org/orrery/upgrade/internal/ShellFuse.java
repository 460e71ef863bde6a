package org.orrery.upgrade.internal;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/**
 * The fuse as a process of its own, {@code bin/orrery-fuse}, which nothing that happens in this JVM
 * can stop.
 */
record ShellFuse(Path home, Path base, Duration limit) implements Fuse {
    @Override
    public void light() throws IOException {
        new ProcessBuilder(
                        "setsid",
                        "sh",
                        home.resolve("bin/orrery-fuse").toString(),
                        base.toString(),
                        Long.toString(ProcessHandle.current().pid()),
                        Long.toString(limit.toSeconds()))
                .redirectInput(new File("/dev/null"))
                .redirectOutput(ProcessBuilder.Redirect.INHERIT)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    @Override
    public void feed() throws IOException {
        Files.writeString(Archive.trialOf(base).resolve("pulse"), Long.toString(System.nanoTime()));
    }

    @Override
    public void blow() throws IOException {
        Files.writeString(Archive.trialOf(base).resolve("blown"), "");
    }
}
