package org.orrery.adapter.slurm.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.adapter.Handle;
import org.orrery.api.model.Usage;

/**
 * An attempt's folder on the shared file system, where {@code job.bash} runs it. Looking here costs
 * Slurm nothing, so this is how a start and an ordinary end are noticed.
 */
final class Berth {
    /** What the script ends with if it cannot enter the berth, or write there. */
    static final int UNREACHED = 78;

    private static final String SCRIPT = "job.bash";
    private static final String CLAIM = "claim";
    private static final String CALLED_OFF = "called-off";
    private static final String SIGNALLED = "signalled";
    private static final String STATUS = "status";

    /** The exit status, two readings of the uptime, and the children's line of {@code times}. */
    private static final Pattern REPORT =
            Pattern.compile("(\\d+) (\\S+) (\\S+)\n(\\d+)m(\\S+)s (\\d+)m(\\S+)s\n");

    private final Ticket ticket;
    private final Handle home;

    /** It is laid out as the attempt's own folder is. */
    private final Handle away;

    Berth(Ticket ticket) {
        this.ticket = ticket;
        this.home = ticket.handle();
        this.away = new Handle(ticket.berth());
    }

    Handle away() {
        return away;
    }

    /** Takes the attempt's files there, and has its logs lead there. */
    void send() throws IOException {
        Files.createDirectories(away.folder().getParent());
        Files.createDirectories(
                away.folder(),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        Files.createDirectories(away.work());
        for (Path entry : Haulage.entries(home.work())) {
            Haulage.move(entry, home.work(), away.work());
        }

        CheckpointMirror.send(home.checkpoint(), away.checkpoint());
        Haulage.replace(away.events(), home.events());
        if (Files.exists(ticket.launchScript())) {
            Files.move(ticket.launchScript(), file("launch"), StandardCopyOption.REPLACE_EXISTING);
        }
        try (InputStream script = requireNonNull(Berth.class.getResourceAsStream(SCRIPT))) {
            Files.copy(script, file(SCRIPT), StandardCopyOption.REPLACE_EXISTING);
        }
        Haulage.syncAll(away.folder());
        for (Path log : List.of(home.stdout(), home.stderr())) {
            Files.deleteIfExists(log);
            Files.createSymbolicLink(log, away.folder().resolve(log.getFileName()));
        }
    }

    /** What follows the options of {@code sbatch}. */
    List<String> command() {
        return List.of(
                file(SCRIPT).toString(),
                away.folder().toString(),
                Long.toString(ticket.logLimitBytes() / 2));
    }

    /** NFS remembers that a name was missing, but opening its folder makes it ask again. */
    Sight look() throws IOException {
        Set<String> names = names();
        return new Sight(
                names.contains(CLAIM) && !Files.exists(file(CLAIM).resolve(CALLED_OFF)),
                names.contains(SIGNALLED) ? Files.getLastModifiedTime(file(SIGNALLED)) : null,
                names.contains("swept"),
                names.contains(STATUS) ? exit() : null);
    }

    /**
     * Keeps any job from starting the program, and tells one that has started it of its grace, as
     * far as the folder allows.
     */
    void callOff(Duration grace) {
        try {
            Haulage.write(file("stop"), (grace.toMillis() + 99) / 100 + "\n");
            Files.createFile(Files.createDirectory(file(CLAIM)).resolve(CALLED_OFF));
        } catch (IOException claimedOrAway) {
            // Slurm ends the job all the same, with the site's own grace.
        }
    }

    void fetchLogs() throws IOException {
        names();
        if (Files.isSymbolicLink(home.stdout())) {
            Haulage.replace(home.stdout(), away.stdout());
        }
        if (Files.isSymbolicLink(home.stderr())) {
            Haulage.replace(home.stderr(), away.stderr());
        }
    }

    /** The rest of the program's folder comes too if a link in the output may lead there. */
    void fetchOutput() throws IOException {
        Haulage.replace(home.events(), away.events());
        Path out = away.work().resolve("out");
        List<Path> entries =
                Files.isSymbolicLink(away.work()) ? List.of() : Haulage.entries(away.work());
        if (!entries.contains(out)) {
            // It has come already, or the program has deleted it, unless the folder has just gone.
            names();
            return;
        }
        for (Path entry : Haulage.holdsLink(out) ? entries : List.<Path>of()) {
            if (!entry.equals(out)) {
                Haulage.move(entry, away.work(), home.work());
            }
        }
        Haulage.move(out, away.work(), home.work());
    }

    /** It goes at one stroke, so that a job which comes late finds nothing to claim. */
    void delete() throws IOException {
        Path spent = away.folder().resolveSibling(ticket.name() + ".spent");
        if (Files.exists(away.folder())) {
            Files.move(away.folder(), spent, StandardCopyOption.ATOMIC_MOVE);
        }
        Haulage.delete(spent);
        Files.deleteIfExists(ticket.launchScript());
    }

    /** A berth is never empty, so that means that it, or its whole file system, is away. */
    private Set<String> names() throws IOException {
        List<Path> entries = Haulage.entries(away.folder());
        if (entries.isEmpty()) {
            throw new NoSuchFileException(away.folder().toString());
        }
        return entries.stream()
                .map(entry -> String.valueOf(entry.getFileName()))
                .collect(Collectors.toSet());
    }

    private Path file(String name) {
        return away.folder().resolve(name);
    }

    /** Null if a power cut has left the file without its text. */
    private @Nullable Exit exit() throws IOException {
        Matcher report = REPORT.matcher(Files.readString(file(STATUS)).replace(',', '.'));
        if (!report.matches()) {
            return null;
        }
        double[] figures =
                IntStream.rangeClosed(2, report.groupCount())
                        .mapToDouble(group -> Double.parseDouble(report.group(group)))
                        .toArray();
        double seconds = figures[1] - figures[0];
        double cpuSeconds = 60 * (figures[2] + figures[4]) + figures[3] + figures[5];
        return new Exit(
                Integer.parseInt(report.group(1)),
                new Usage(
                        cpuSeconds,
                        seconds > 0 ? cpuSeconds / seconds : 1,
                        Math.min(seconds, cpuSeconds),
                        0,
                        0));
    }

    /**
     * What a berth shows.
     *
     * @param hasBegun whether a job has claimed it
     * @param signalledAt when that job was told to end, by the shared file system's clock
     * @param wasSwept whether that signal has certainly come from outside the job
     * @param exit null until nothing is left of the program
     */
    record Sight(
            boolean hasBegun,
            @Nullable FileTime signalledAt,
            boolean wasSwept,
            @Nullable Exit exit) {
        /** What is left to go by where the berth is out of reach. */
        static final Sight NONE = new Sight(false, null, false, null);

        /** Whether the program has ended with no sign of anybody else's hand in that. */
        boolean hasEndedByItself() {
            return exit != null && signalledAt == null && exit.status() <= 128;
        }
    }

    /** How a program has ended. */
    record Exit(int status, Usage usage) {}
}
