package org.orrery.adapter.process.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Reads Linux's {@code /proc}. */
final class Proc {
    private static final String LOCK_LIMIT = "Max file locks";

    /** The unit of the times in {@code stat}, on every architecture that Java runs on. */
    private static final double TICKS_PER_SECOND = 100;

    /**
     * In {@code stat}, after the name: the first of the four times of a process and its children.
     */
    private static final int FIRST_TIME = 11;

    private Proc() {}

    /** The pids of all processes, but not of their threads. */
    static long[] pids() throws IOException {
        String[] names = new File("/proc").list();
        if (names == null) {
            throw new IOException("/proc cannot be listed");
        }
        return Arrays.stream(names)
                .filter(name -> Character.isDigit(name.charAt(0)))
                .mapToLong(Long::parseLong)
                .toArray();
    }

    /**
     * The process that has a pid, unless there is none, it is a zombie, or the id is a thread's.
     */
    static Optional<Sighting> sight(long pid) throws IOException {
        if (!new File("/proc/" + pid).exists()) {
            return Optional.empty();
        }
        // In this order, a pid that is reused between the two reads gets its new owner's limit and
        // its old owner's identity, so nothing is ever signalled on another's account.
        String stat = readUnlessGone(pid, "stat");
        String limits = readUnlessGone(pid, "limits");
        if (stat.isEmpty() || limits.isEmpty()) {
            return Optional.empty();
        }
        String lockLimit = wordAfter(LOCK_LIMIT, limits);
        return Sighting.parse(
                pid,
                stat,
                lockLimit.equals("unlimited")
                        ? OptionalLong.empty()
                        : OptionalLong.of(Long.parseUnsignedLong(lockLimit)));
    }

    /** What a process has taken, unless it has ended. */
    static Optional<Meter.Appetite> appetite(long pid) throws IOException {
        String stat = readUnlessGone(pid, "stat");
        String status = readUnlessGone(pid, "status");
        String[] ids = new File("/proc/" + pid + "/task").list();
        if (stat.isEmpty() || ids == null) {
            return Optional.empty();
        }
        List<Meter.ThreadTimes> threads = new ArrayList<>();
        for (String id : ids) {
            String state = readUnlessGone(pid, "task/" + id + "/stat");
            String[] nanos = readUnlessGone(pid, "task/" + id + "/schedstat").split(" ", 3);
            if (!state.isEmpty()) {
                // A kernel may be built without these counts.
                boolean isCounted = nanos.length > 1;
                threads.add(
                        new Meter.ThreadTimes(
                                Long.parseLong(id),
                                afterName(state).startsWith("R"),
                                isCounted ? Long.parseLong(nanos[0]) / 1e9 : 0,
                                isCounted ? Long.parseLong(nanos[1]) / 1e9 : 0));
            }
        }
        long ticks =
                Arrays.stream(afterName(stat).split(" ", -1), FIRST_TIME, FIRST_TIME + 4)
                        .mapToLong(Long::parseLong)
                        .sum();
        return Optional.of(
                new Meter.Appetite(
                        ticks / TICKS_PER_SECOND,
                        bytes("VmRSS:", status),
                        bytes("VmHWM:", status),
                        threads));
    }

    /**
     * The fields of a {@code stat} file that follow the name, which may itself hold brackets and
     * blanks.
     */
    static String afterName(String stat) {
        return stat.substring(stat.lastIndexOf(')') + 2);
    }

    /** How many processes and threads have been created since boot. */
    static long forkCount() throws IOException {
        return Long.parseLong(wordAfter("\nprocesses", read("/proc/stat")));
    }

    /** The pid that was given out last. */
    static long newestPid() throws IOException {
        String line = read("/proc/loadavg").trim();
        return Long.parseLong(line.substring(line.lastIndexOf(' ') + 1));
    }

    static long memoryBytes() throws IOException {
        return bytes("MemTotal:", read("/proc/meminfo"));
    }

    /** A process that is on its way out has no memory to tell of. */
    private static long bytes(String label, String text) throws IOException {
        return text.contains(label) ? Long.parseLong(wordAfter(label, text)) * 1024 : 0;
    }

    private static String readUnlessGone(long pid, String name) throws IOException {
        String path = "/proc/" + pid + "/" + name;
        try {
            return read(path);
        } catch (IOException e) {
            // Trouble of our own, such as too many open files, must not pass for a process's end.
            if (new File(path).canRead()) {
                throw e;
            }
            return "";
        }
    }

    private static String read(String path) throws IOException {
        try (InputStream in = new FileInputStream(path)) {
            return new String(in.readAllBytes(), ISO_8859_1);
        }
    }

    private static String wordAfter(String label, String text) throws IOException {
        int start = text.indexOf(label);
        if (start < 0) {
            throw new IOException("this system's /proc does not tell '" + label.trim() + "'");
        }
        String rest = text.substring(start + label.length()).stripLeading();
        int end = 0;
        while (end < rest.length() && !Character.isWhitespace(rest.charAt(end))) {
            end++;
        }
        return rest.substring(0, end);
    }
}
