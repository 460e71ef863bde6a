package org.orrery.api.adapter;

import java.nio.file.Path;
import java.util.regex.Pattern;

/**
 * Names an attempt by its folder. The host makes the folder before it starts the attempt, so there
 * is no moment at which a process runs that a restarted node could not find.
 *
 * @param folder an absolute path that no other attempt has had
 */
public record Handle(Path folder) {
    /** What the name of each {@link #note} starts with. */
    public static final String NOTE_PREFIX = "adapter-";

    /** The names under which programs write what they are about to rename. */
    private static final Pattern DRAFT =
            Pattern.compile(
                    "\\..*|.*(\\.(tmp|temp|part|partial|new)(\\..*)?|~)|te?mp([._-].*)?",
                    Pattern.DOTALL);

    /** Whether a file of this name in a {@link #checkpoint} is a draft, and so no part of that. */
    public static boolean isDraft(String name) {
        return DRAFT.matcher(name).matches();
    }

    /** Where the program starts, with its files, {@code in/} and {@code out/}. */
    public Path work() {
        return folder.resolve("work");
    }

    /** Where the program finds its checkpoint, and commits the next. */
    public Path checkpoint() {
        return folder.resolve("checkpoint");
    }

    /** Where the program writes the names of the events that it raises. */
    public Path events() {
        return folder.resolve("events");
    }

    /**
     * The log of standard output, which the adapter writes and bounds. An empty one need not exist.
     */
    public Path stdout() {
        return folder.resolve("stdout");
    }

    /** The same for standard error. */
    public Path stderr() {
        return folder.resolve("stderr");
    }

    /** A file or folder that the adapter may create for its own notes. */
    public Path note(String name) {
        return folder.resolve(NOTE_PREFIX + name);
    }
}
