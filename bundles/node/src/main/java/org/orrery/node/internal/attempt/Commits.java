package org.orrery.node.internal.attempt;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchEvent;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.orrery.api.adapter.Handle;

/**
 * Tells the files of a checkpoint's folder that are whole from those that may be half written. A
 * file that is renamed into the folder only appears there; one that is written in place is also
 * seen to change.
 */
final class Commits {
    private static final String MARKER = ".orrery-";
    private static final long MARKER_LIMIT_NANOS = Duration.ofSeconds(5).toNanos();

    private final Path folder;
    private final Runnable onCommit;

    /** Those that have been written to since they appeared. */
    private final Set<String> written = new HashSet<>();

    /**
     * Those that have been written to since {@link #begin}, even if they have been replaced since.
     */
    private final Set<String> disturbed = new HashSet<>();

    /**
     * Those that belong to the checkpoint, so that no later one may leave them out while they are
     * there.
     */
    private final Set<String> members = new HashSet<>();

    private boolean hasNews;
    private long markers;
    private boolean isMarkerSeen;

    Commits(Path folder, Runnable onCommit) {
        this.folder = folder;
        this.onCommit = onCommit;
    }

    /** These files are a checkpoint. */
    synchronized void accept(Collection<String> names) {
        members.clear();
        members.addAll(names);
    }

    /** Changes have gone unseen, so no file that is there now counts until it has been replaced. */
    synchronized void doubtAll() {
        List<String> names =
                List.of(Objects.requireNonNullElse(folder.toFile().list(), new String[0]));
        Stream.of(written, disturbed, members).forEach(set -> set.addAll(names));
    }

    synchronized void heard(WatchEvent<?> event) {
        String name = String.valueOf(event.context());
        if (event.kind().equals(StandardWatchEventKinds.OVERFLOW)) {
            doubtAll();
        } else if (name.equals(MARKER + markers)) {
            isMarkerSeen = true;
            notifyAll();
        } else if (Handle.isDraft(name)) {
            return;
        } else if (event.kind().equals(StandardWatchEventKinds.ENTRY_MODIFY)) {
            written.add(name);
            disturbed.add(name);
        } else {
            written.remove(name);
            if (!hasNews) {
                hasNews = true;
                onCommit.run();
            }
        }
    }

    /** Whether a file has come or gone since {@link #begin}. */
    synchronized boolean hasNews() {
        return hasNews;
    }

    /**
     * Whether a checkpoint that left out these entries would be a state that the program was never
     * in.
     */
    synchronized boolean isTornWithout(Set<String> leftOut) {
        return !Collections.disjoint(members, leftOut);
    }

    /** Starts a look at the folder, and returns the files that may be half written. */
    synchronized Set<String> begin() throws IOException, InterruptedException {
        catchUp();
        hasNews = false;
        disturbed.clear();
        return Set.copyOf(written);
    }

    /** Those that were so at {@link #begin}, and have not been touched since. */
    synchronized Set<String> abandoned() throws IOException, InterruptedException {
        catchUp();
        return written.stream()
                .filter(name -> !disturbed.contains(name))
                .collect(Collectors.toSet());
    }

    /**
     * Ends that look, and says whether these files were whole throughout. If not, another look is
     * called for.
     */
    synchronized boolean end(Set<String> taken) throws IOException, InterruptedException {
        catchUp();
        boolean wereWhole = Collections.disjoint(taken, disturbed);
        hasNews |= !wereWhole;
        return wereWhole;
    }

    /** Changes are told in order, so all that came before a marker's is known once that is. */
    private void catchUp() throws IOException, InterruptedException {
        isMarkerSeen = false;
        Files.delete(Files.createFile(folder.resolve(MARKER + ++markers)));
        long endNanos = System.nanoTime() + MARKER_LIMIT_NANOS;
        while (!isMarkerSeen) {
            long leftNanos = endNanos - System.nanoTime();
            if (leftNanos <= 0) {
                throw new IOException("changes in " + folder + " are no longer seen");
            }
            TimeUnit.NANOSECONDS.timedWait(this, leftNanos);
        }
    }
}
