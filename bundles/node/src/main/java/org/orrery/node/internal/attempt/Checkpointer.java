package org.orrery.node.internal.attempt;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.adapter.Handle;
import org.orrery.api.model.Content;
import org.orrery.api.model.Digest;
import org.orrery.node.internal.home.FolderWatch;
import org.orrery.store.FileStore;
import org.orrery.store.NodeFolder;
import org.orrery.store.Trees;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts what one attempt commits to its checkpoint's folder into the store. One thread uses it. */
final class Checkpointer {
    private static final Logger LOG = LoggerFactory.getLogger(Checkpointer.class);

    // Each checkpoint crosses a link, so they grow rarer as an attempt goes on.
    private static final long SHORTEST_PERIOD_NANOS = Duration.ofSeconds(1).toNanos();
    private static final long LONGEST_PERIOD_NANOS = Duration.ofMinutes(1).toNanos();
    private static final int CHECKPOINTS_PER_AGE = 100;

    /** Tries at catching the folder between two commits. */
    private static final int MAX_LOOKS = 8;

    private final Handle handle;
    private final Path folder;
    private final Path staging;
    private final FileStore store;
    private final Commits commits;
    private final Runnable unwatch;
    private final long startedAtNanos = System.nanoTime();
    private long dueAtNanos = startedAtNanos;
    private @Nullable Digest last;
    private boolean isStopping;

    /**
     * Starts to watch a folder that exists.
     *
     * @param isSurvivor whether the program has been running unwatched
     * @param onCommit told from any thread when there may be something to {@link #save}
     */
    Checkpointer(
            Handle handle,
            @Nullable Digest resumedFrom,
            boolean isSurvivor,
            FileStore store,
            FolderWatch folders,
            Runnable onCommit)
            throws IOException {
        this.handle = handle;
        this.folder = handle.checkpoint();
        this.staging = NodeFolder.staging(handle);
        this.store = store;
        this.last = resumedFrom;
        this.commits = new Commits(folder, onCommit);
        this.unwatch = folders.watch(folder, commits::heard);
        if (isSurvivor) {
            commits.doubtAll();
        } else if (resumedFrom != null) {
            commits.accept(names());
        }
    }

    /** The time until what has been committed should be saved; empty if there is nothing new. */
    OptionalLong dueInNanos() {
        return commits.hasNews() && !isStopping
                ? OptionalLong.of(dueAtNanos - System.nanoTime())
                : OptionalLong.empty();
    }

    /**
     * Stores the files that have been renamed into the folder, and returns them if they are a new
     * checkpoint.
     */
    Optional<Content> save() throws InterruptedException {
        long nowNanos = System.nanoTime();
        dueAtNanos =
                nowNanos
                        + Math.max(
                                SHORTEST_PERIOD_NANOS,
                                Math.min(
                                        LONGEST_PERIOD_NANOS,
                                        (nowNanos - startedAtNanos) / CHECKPOINTS_PER_AGE));
        try {
            for (int look = 0; look < MAX_LOOKS && !list(Set.of()).isEmpty(); look++) {
                Set<String> taken = stage(commits.begin()).orElse(null);
                if (taken == null) {
                    continue;
                }
                Set<String> leftOut = names();
                leftOut.removeAll(taken);
                if (taken.isEmpty() || commits.isTornWithout(leftOut)) {
                    break;
                }
                Content content = ingest();
                if (commits.end(taken)) {
                    commits.accept(taken);
                    return ifNew(content);
                }
            }
        } catch (IOException e) {
            LOG.warn("The checkpoint in {} was not saved: {}", folder, e.getMessage());
        }
        return Optional.empty();
    }

    /** The program is about to be told to stop. */
    void expectAnswer() throws InterruptedException {
        try {
            if (!isStopping && !names().isEmpty()) {
                commits.begin();
            }
        } catch (IOException e) {
            LOG.warn("The checkpoint in {} is out of reach: {}", folder, e.getMessage());
        }
        isStopping = true;
    }

    /**
     * The program has answered a stop by ending in good order, so what it has written since counts
     * too.
     */
    Optional<Content> saveAnswer() throws InterruptedException {
        try {
            Set<String> taken = names();
            Set<String> leftOut = taken.isEmpty() ? Set.of() : commits.abandoned();
            taken.removeAll(leftOut);
            if (taken.isEmpty() || commits.isTornWithout(leftOut)) {
                return Optional.empty();
            }
            Trees.deleteRecursively(staging);
            Files.createDirectory(staging);
            for (String name : taken) {
                Files.move(folder.resolve(name), staging.resolve(name));
            }
            return ifNew(ingest());
        } catch (IOException e) {
            LOG.warn("The checkpoint in {} was not saved: {}", folder, e.getMessage());
            return Optional.empty();
        }
    }

    void close() {
        unwatch.run();
    }

    private Content ingest() throws IOException {
        Events.addTo(staging, handle);
        return store.ingest(staging, staging);
    }

    private Optional<Content> ifNew(Content content) {
        boolean isNew = !content.digest().equals(last);
        last = content.digest();
        return isNew ? Optional.of(content) : Optional.empty();
    }

    /**
     * Gives the committed files second names, and returns them if the folder held just those at one
     * moment.
     */
    private Optional<Set<String>> stage(Set<String> unfinished) throws IOException {
        Trees.deleteRecursively(staging);
        Files.createDirectory(staging);
        Map<String, Object> staged = new HashMap<>();
        try {
            for (String name : list(unfinished).keySet()) {
                Path link = Files.createLink(staging.resolve(name), folder.resolve(name));
                staged.put(name, attributes(link).fileKey());
            }
        } catch (NoSuchFileException replaced) {
            return Optional.empty();
        }
        return Optional.of(staged.keySet())
                .filter(names -> names.size() == 1 || isStill(staged, unfinished));
    }

    private boolean isStill(Map<String, Object> staged, Set<String> unfinished) {
        try {
            return staged.equals(list(unfinished));
        } catch (IOException changed) {
            return false;
        }
    }

    /**
     * The identity of each file. An empty one may have been opened in place, and is yet to be
     * written.
     */
    private Map<String, Object> list(Set<String> except) throws IOException {
        Map<String, Object> files = new HashMap<>();
        for (String name : names()) {
            BasicFileAttributes attributes = attributes(folder.resolve(name));
            if (attributes.isRegularFile() && attributes.size() > 0 && !except.contains(name)) {
                files.put(name, attributes.fileKey());
            }
        }
        return files;
    }

    /** All that is in the folder, but for drafts. */
    private Set<String> names() throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.map(entry -> String.valueOf(entry.getFileName()))
                    .filter(name -> !Handle.isDraft(name))
                    .collect(Collectors.toCollection(HashSet::new));
        }
    }

    private static BasicFileAttributes attributes(Path file) throws IOException {
        return Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
    }
}
