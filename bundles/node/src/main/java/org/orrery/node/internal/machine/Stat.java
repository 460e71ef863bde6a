package org.orrery.node.internal.machine;

import java.util.Optional;

/**
 * The {@code stat} file of a process or a thread.
 *
 * @param ticks its own CPU time
 * @param childTicks that of the children that it has waited for
 * @param processor where it last ran
 */
record Stat(
        long id,
        boolean wantsCore,
        long parent,
        long session,
        long ticks,
        long childTicks,
        int nice,
        int threads,
        long startTicks,
        int processor) {
    // Fields, counted from the one after the name.
    private static final int STATE = 0;
    private static final int PARENT = 1;
    private static final int SESSION = 3;
    private static final int USER_TICKS = 11;
    private static final int CHILD_USER_TICKS = 13;
    private static final int NICE = 16;
    private static final int THREADS = 17;
    private static final int START_TICKS = 19;
    private static final int PROCESSOR = 36;

    /** Reads the one in a folder such as {@code proc/self}. */
    static Optional<Stat> read(Kernel kernel, String folder) {
        String text = kernel.text(folder + "/stat");
        // The name is in brackets, and may itself hold brackets and blanks.
        String[] fields =
                text.substring(text.lastIndexOf(')') + 1).strip().split(" ", PROCESSOR + 2);
        if (fields.length <= PROCESSOR) {
            return Optional.empty();
        }
        return Optional.of(
                new Stat(
                        Kernel.whole(text).orElseThrow(),
                        fields[STATE].equals("R"),
                        Long.parseLong(fields[PARENT]),
                        Long.parseLong(fields[SESSION]),
                        Long.parseLong(fields[USER_TICKS]) + Long.parseLong(fields[USER_TICKS + 1]),
                        Long.parseLong(fields[CHILD_USER_TICKS])
                                + Long.parseLong(fields[CHILD_USER_TICKS + 1]),
                        Integer.parseInt(fields[NICE]),
                        Integer.parseInt(fields[THREADS]),
                        Long.parseLong(fields[START_TICKS]),
                        Integer.parseInt(fields[PROCESSOR])));
    }

    /** Its CPU time with that of the children that it has waited for. */
    long familyTicks() {
        return ticks + childTicks;
    }
}
