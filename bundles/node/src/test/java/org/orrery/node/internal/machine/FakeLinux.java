package org.orrery.node.internal.machine;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.junit.rules.TemporaryFolder;

/** The files of a machine with four processors, on which a test runs processes second by second. */
final class FakeLinux extends TemporaryFolder {
    static final long NODE = 100;
    static final Path ATTEMPTS = Path.of("/state/attempts");

    /** What a process's own files call the processor that {@code /proc/stat} calls 0. */
    int firstProcessor;

    private final long[] busyTicks = new long[4];
    private final Map<Long, Program> programs = new TreeMap<>();
    private int unseenWanting;
    private long idleTicks;

    @Override
    protected void before() throws Throwable {
        super.before();
        start(NODE, 1);
        Files.createSymbolicLink(getRoot().toPath().resolve("proc/self"), Path.of("100"));
        write("proc/100/status", "Name:\tjava\nCpus_allowed_list:\t0-3\n");
        publish();
    }

    Kernel kernel() {
        return new Kernel(getRoot().toPath());
    }

    void write(String path, String text) throws IOException {
        Path file = getRoot().toPath().resolve(path);
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }

    /** Starts a process of one thread, which sleeps until it is told to work. */
    Program start(long pid, long parent) throws IOException {
        Program program = new Program(pid, parent);
        programs.put(pid, program);
        write("proc/" + pid + "/cgroup", "0::/\n");
        return program;
    }

    Program program(long pid) {
        return programs.get(pid);
    }

    /** Processes that are out of sight have had all of a processor for a second. */
    void unseen(int processor, int wanting) {
        busyTicks[processor] += 100;
        unseenWanting += wanting;
    }

    /** Writes what has happened since the last call. */
    void publish() throws IOException {
        int wanting = 1 + unseenWanting;
        for (Program program : programs.values()) {
            wanting += program.wantsCore ? 1 : 0;
            program.publish();
        }
        StringBuilder stat = new StringBuilder("cpu  9 9 9 9 9 9 9 9 9 9\n");
        for (int processor = 0; processor < busyTicks.length; processor++) {
            stat.append(
                    "cpu%d %d 0 0 %d 77 0 0 0 5 5\n"
                            .formatted(processor, busyTicks[processor], ++idleTicks));
        }
        write("proc/stat", stat + "procs_running " + wanting + "\n");
        unseenWanting = 0;
    }

    final class Program {
        long session = 1;
        int nice;
        long childTicks;
        private final long pid;
        private final long parent;
        private int processor;
        private long ticks;
        private long waitTicks;
        private boolean wantsCore;

        Program(long pid, long parent) {
            this.pid = pid;
            this.parent = parent;
        }

        /** It has wanted a processor for a second, and had it for some hundredths of that. */
        Program work(int on, int hundredths) {
            processor = on;
            wantsCore = true;
            ticks += hundredths;
            waitTicks += 100 - hundredths;
            busyTicks[on] += hundredths;
            return this;
        }

        private void publish() throws IOException {
            write(
                    "proc/" + pid + "/stat",
                    "%d (a) b) %s %d 0 %d 0 0 0 0 0 0 0 %d 0 %d 0 20 %d 1 0 7%s %d 0 0\n"
                            .formatted(
                                    pid,
                                    wantsCore ? "R" : "S",
                                    parent,
                                    session,
                                    ticks,
                                    childTicks,
                                    nice,
                                    " 0".repeat(16),
                                    firstProcessor + processor));
            write(
                    "proc/%d/task/%d/schedstat".formatted(pid, pid),
                    ticks * 10_000_000 + " " + waitTicks * 10_000_000 + " 1\n");
            wantsCore = false;
        }
    }
}
