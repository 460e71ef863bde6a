package org.orrery.estimator.olsr.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;

/** A shell command, which is killed with its descendants if it outlasts {@code limit}. */
record Command(String line, Duration limit) implements Source {
    private static final long POLL_MILLIS = 5;
    private static final int MAX_COMPLAINT_BYTES = 200;

    @Override
    public byte[] bytes() throws IOException, InterruptedException {
        Process shell = new ProcessBuilder("sh", "-c", line).start();
        try {
            shell.getOutputStream().close();
            return output(shell);
        } finally {
            List<ProcessHandle> descendants =
                    shell.isAlive() ? shell.descendants().toList() : List.of();
            shell.destroyForcibly();
            descendants.forEach(ProcessHandle::destroyForcibly);
        }
    }

    /** It polls, because a read from a pipe heeds neither a deadline nor an interrupt. */
    private byte[] output(Process shell) throws IOException, InterruptedException {
        long deadlineNanos = System.nanoTime() + limit.toNanos();
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        while (true) {
            boolean hasEnded = shell.waitFor(POLL_MILLIS, MILLISECONDS);
            output.writeBytes(waiting(shell.getInputStream(), MAX_BYTES));
            if (hasEnded && shell.exitValue() != 0) {
                throw failure(shell, "it ended with status " + shell.exitValue());
            }
            if (hasEnded || output.size() > MAX_BYTES) {
                return output.toByteArray();
            }
            if (System.nanoTime() - deadlineNanos >= 0) {
                throw failure(shell, "it did not end within " + limit.toSeconds() + " s");
            }
        }
    }

    private static IOException failure(Process shell, String cause) throws IOException {
        byte[] errors = waiting(shell.getErrorStream(), MAX_COMPLAINT_BYTES);
        String complaint = new String(errors, UTF_8).strip().lines().findFirst().orElse("");
        return new IOException(complaint.isEmpty() ? cause : cause + ": " + complaint);
    }

    private static byte[] waiting(InputStream pipe, int maxBytes) throws IOException {
        return pipe.readNBytes(Math.min(pipe.available(), maxBytes));
    }

    @Override
    public String toString() {
        return "`" + line + "`";
    }
}
