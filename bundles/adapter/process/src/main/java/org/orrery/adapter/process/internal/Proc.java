package org.orrery.adapter.process.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalLong;

/** Reads Linux's {@code /proc}. */
final class Proc {
    private static final String LOCK_LIMIT = "Max file locks";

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

    /** The process that has a pid, unless there is none or it is a zombie. */
    static Optional<Sighting> sight(long pid) throws IOException {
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
        return Long.parseLong(wordAfter("MemTotal:", read("/proc/meminfo"))) * 1024;
    }

    /** A name for the time from this machine's last start to its next. */
    static String bootId() throws IOException {
        return read("/proc/sys/kernel/random/boot_id").trim();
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
