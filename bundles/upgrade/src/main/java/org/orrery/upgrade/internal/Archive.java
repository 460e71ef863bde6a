package org.orrery.upgrade.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.orrery.formats.wire.Json;
import org.orrery.protocol.history.Rollout;
import org.orrery.security.PrivateFiles;
import org.orrery.store.Trees;

/**
 * The folder {@code upgrades} of a node. A trial is a folder in it, with a copy of all that the
 * trial may change, and each of its turning points is the renaming of that folder:
 *
 * <ul>
 *   <li>{@code draft}: nothing has been touched;
 *   <li>{@code trial}: a node that starts now is put back by {@code bin/orrery-node}, which renames
 *       it to
 *   <li>{@code interrupted};
 *   <li>{@code committed} and {@code reverted}: only the ledger may still lack it.
 * </ul>
 */
final class Archive {
    private static final String DOSSIER = "dossier.json";

    /** As in {@code bin/orrery-node}. */
    private static final List<String> SAVED = List.of("etc", "system", "data/cache");

    private final Path base;
    private final Path folder;
    private final Shelf shelf;
    private Ledger ledger;

    /** That of the node in {@code base}, with what a crash has left half done now finished. */
    Archive(Path base) throws IOException {
        this.base = base;
        folder = PrivateFiles.folder(folderOf(base));
        shelf = new Shelf(folder.resolve("files"));
        ledger = read(folder.resolve("ledger.json"), Ledger.class).orElse(Ledger.EMPTY);
        settle();
    }

    static Path folderOf(Path base) {
        return base.resolve("upgrades");
    }

    static Path trialOf(Path base) {
        return folderOf(base).resolve("trial");
    }

    static <T> Optional<T> read(Path file, Class<T> type) throws IOException {
        try {
            return Files.exists(file)
                    ? Optional.of(
                            Json.readVersioned(file, Files.readAllBytes(file), Ledger.FORMAT, type))
                    : Optional.empty();
        } catch (Json.Malformed e) {
            throw new IOException(file + " cannot be read: " + e.getMessage(), e);
        }
    }

    Shelf shelf() {
        return shelf;
    }

    Ledger ledger() {
        return ledger;
    }

    /** The trial under way. */
    Optional<Dossier> trial() throws IOException {
        return read(trialOf(base).resolve(DOSSIER), Dossier.class);
    }

    /** Once this returns, no crash can strand the node. */
    void begin(Dossier trial) throws IOException {
        Path draft = folder.resolve("draft");
        Trees.deleteRecursively(draft);
        for (String part : SAVED) {
            copy(Files.createDirectories(base.resolve(part)), draft.resolve(part));
        }
        PrivateFiles.write(draft.resolve(DOSSIER), Json.bytes(trial));
        rename(draft, trialOf(base));
    }

    void amend(Dossier trial) throws IOException {
        PrivateFiles.write(trialOf(base).resolve(DOSSIER), Json.bytes(trial));
    }

    /** Ends the trial, with the node as its dossier says: changed, or gone back. */
    void end(Dossier trial) throws IOException {
        amend(trial);
        rename(trialOf(base), folder.resolve(trial.isGoingBack() ? "reverted" : "committed"));
        settle();
    }

    /** A rollout has failed here before anything was touched. */
    void refuse(Rollout rollout, String cause) throws IOException {
        write(ledger.with(rollout, Setback.defect(cause)));
        settle();
    }

    private void settle() throws IOException {
        for (String ending : List.of("committed", "reverted", "interrupted")) {
            Path file = folder.resolve(ending).resolve(DOSSIER);
            Dossier ended = read(file, Dossier.class).orElse(null);
            if (ended != null) {
                Setback setback = ended.isGoingBack() ? ended.setback() : Setback.crash();
                if (ending.equals("committed")) {
                    write(ledger.with(ended));
                } else if (setback != null) {
                    write(ledger.with(ended.rollout(), setback));
                }
                Files.delete(file);
            }
            Trees.deleteRecursively(folder.resolve(ending));
        }
        if (!Files.exists(trialOf(base))) {
            Trees.deleteRecursively(folder.resolve("draft"));
            shelf.keepOnly(ledger.files());
        }
    }

    private void write(Ledger next) throws IOException {
        PrivateFiles.write(folder.resolve("ledger.json"), Json.bytes(next));
        ledger = next;
    }

    /** Felix never writes to a jar in its cache, so a second name will do for one. */
    private static void copy(Path from, Path to) throws IOException {
        Files.createDirectories(to.getParent());
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.toList()) {
                Path copy = to.resolve(from.relativize(file));
                if (file.toString().endsWith(".jar") && Files.isRegularFile(file)) {
                    Files.createLink(copy, file);
                } else if (!file.endsWith("cache.lock")) {
                    // To close a file is to give up every lock that this process has on it.
                    Files.copy(file, copy, StandardCopyOption.COPY_ATTRIBUTES);
                }
            }
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }

    /**
     * All that was written before reaches the disk first. Neither Felix nor Karaf syncs what it
     * writes.
     */
    private void rename(Path from, Path to) throws IOException {
        if (new ProcessBuilder("sync", "-f", folder.toString()).start().onExit().join().exitValue()
                != 0) {
            throw new IOException("the disk of " + folder + " cannot be synced");
        }
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        Trees.sync(folder);
    }
}
