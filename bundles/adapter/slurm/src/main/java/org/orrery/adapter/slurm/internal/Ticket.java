package org.orrery.adapter.slurm.internal;

import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Properties;
import org.orrery.api.adapter.Blame;
import org.orrery.api.adapter.Handle;
import org.orrery.api.adapter.Launch;
import org.orrery.api.host.Platform;

/**
 * What is noted in an attempt's own folder, so that any instance of the adapter can carry on with
 * it, even one that has no settings.
 *
 * @param name that of its job. Slurm gives an id out again if its controller dies before it has
 *     saved that, so jobs are known by name alone
 * @param options for {@code sbatch}
 * @param boot that of the machine when the attempt was laid out
 */
record Ticket(
        Handle handle,
        String name,
        Slurm slurm,
        Path berth,
        List<String> options,
        long logLimitBytes,
        String boot) {
    private static final String TICKET = "slurm";
    private static final String SENT = "sent";
    private static final String STOP = "stop";
    private static final String ENDING = "ending";
    private static final String FETCHED = "fetched";
    private static final int FORMAT = 1;
    private static final int MAX_TASK_LENGTH = 40;
    private static final long LOCK_RETRY_MILLIS = 100;
    private static final SecureRandom RANDOM = new SecureRandom();

    /** Notes all that an attempt needs to be submitted. */
    static Ticket issue(Handle handle, Launch launch, Settings settings) throws IOException {
        String task =
                launch.environment()
                        .getOrDefault("ORRERY_TASK", "task")
                        .replaceAll("[^\\w.-]", "_");
        String name =
                SlurmJob.PREFIX
                        + task.substring(0, Math.min(MAX_TASK_LENGTH, task.length()))
                        + "."
                        + HexFormat.of().toHexDigits(RANDOM.nextLong());
        Ticket ticket =
                new Ticket(
                        handle,
                        name,
                        Slurm.of(settings),
                        Path.of(settings.folder().strip()).resolve(name),
                        Request.options(settings, launch),
                        Math.max(Settings.MIN_LOG_LIMIT_BYTES, settings.logLimitBytes()),
                        Platform.boot());
        Files.writeString(ticket.launchScript(), Request.script(launch));
        ticket.write(
                TICKET,
                Map.of(
                        "format",
                        FORMAT,
                        "name",
                        name,
                        "commands",
                        ticket.slurm.commands(),
                        "conf",
                        ticket.slurm.conf(),
                        "berth",
                        ticket.berth,
                        "options",
                        String.join("\0", ticket.options),
                        "logLimitBytes",
                        ticket.logLimitBytes,
                        "boot",
                        ticket.boot));
        return ticket;
    }

    /** Empty if the attempt has never been given to this adapter. */
    static Optional<Ticket> find(Handle handle) throws IOException {
        Optional<Properties> found = read(handle, TICKET);
        if (found.filter(note -> !String.valueOf(FORMAT).equals(note.getProperty("format")))
                .isPresent()) {
            throw new IOException(handle.note(TICKET) + " is not in format " + FORMAT);
        }
        return found.map(
                note ->
                        new Ticket(
                                handle,
                                note.getProperty("name"),
                                new Slurm(note.getProperty("commands"), note.getProperty("conf")),
                                Path.of(note.getProperty("berth")),
                                List.of(note.getProperty("options").split("\0", -1)),
                                Long.parseLong(note.getProperty("logLimitBytes")),
                                note.getProperty("boot")));
    }

    /** Where the script waits until it is sent. */
    Path launchScript() {
        return handle.note("launch");
    }

    boolean hasTimeout() {
        return options.get(options.size() - 1).startsWith("--time=");
    }

    /** Waits until no other instance is busy with the attempt. Closing the result lets go of it. */
    FileChannel lock() throws IOException, InterruptedException {
        while (true) {
            FileChannel file =
                    FileChannel.open(
                            handle.note("lock"),
                            StandardOpenOption.CREATE,
                            StandardOpenOption.WRITE);
            try {
                file.lock();
                return file;
            } catch (OverlappingFileLockException heldInThisJvm) {
                file.close();
                Thread.sleep(LOCK_RETRY_MILLIS);
            }
        }
    }

    /** Its files are in the berth, and from now on Slurm may have a job for it. */
    void markSent() throws IOException {
        write(SENT, Map.of());
    }

    boolean wasSent() {
        return Files.exists(handle.note(SENT));
    }

    /** All that is to come back has come, so the berth may go. */
    void markFetched() throws IOException {
        write(FETCHED, Map.of());
    }

    boolean wasFetched() {
        return Files.exists(handle.note(FETCHED));
    }

    void askToStop(Duration grace) throws IOException {
        write(STOP, Map.of("grace", grace));
    }

    /** Empty unless it is to stop. */
    Optional<Duration> grace() throws IOException {
        return read(handle, STOP).map(note -> Duration.parse(note.getProperty("grace")));
    }

    /** This comes before its files are brought back. */
    void record(Ending ending) throws IOException {
        Map<String, Object> note =
                new HashMap<>(Map.of("cause", ending.cause(), "boot", Platform.boot()));
        ending.status().ifPresent(status -> note.put("status", status));
        Optional.ofNullable(ending.blame()).ifPresent(blame -> note.put("blame", blame));
        write(ENDING, note);
    }

    /** What has been recorded. Files that were brought back before a power cut may not be whole. */
    Optional<Ending> ending() throws IOException {
        Properties note = read(handle, ENDING).orElse(null);
        if (note == null) {
            return Optional.empty();
        }
        String status = note.getProperty("status");
        String blame = note.getProperty("blame");
        Ending ending =
                new Ending(
                        status == null
                                ? OptionalInt.empty()
                                : OptionalInt.of(Integer.parseInt(status)),
                        blame == null ? null : Blame.valueOf(blame),
                        note.getProperty("cause"));
        return Optional.of(
                ending.isSuccess() && !Platform.boot().equals(note.getProperty("boot"))
                        ? Ending.failure(
                                Blame.NODE, "its node went down while it fetched the output")
                        : ending);
    }

    private void write(String note, Map<String, ?> values) throws IOException {
        Properties properties = new Properties();
        values.forEach((key, value) -> properties.setProperty(key, value.toString()));
        StringWriter text = new StringWriter();
        properties.store(text, null);
        Haulage.write(handle.note(note), text.toString());
    }

    private static Optional<Properties> read(Handle handle, String note) throws IOException {
        if (!Files.exists(handle.note(note))) {
            return Optional.empty();
        }
        try (Reader text = Files.newBufferedReader(handle.note(note))) {
            Properties properties = new Properties();
            properties.load(text);
            return Optional.of(properties);
        }
    }
}
