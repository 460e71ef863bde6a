package org.orrery.store.internal;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.attribute.PosixFilePermission.OWNER_EXECUTE;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.orrery.api.model.Digest;

/** Hashes real files and folders into the entries of a tree, in a manifest's order. */
public final class TreeScanner {
    /** Takes the entries. */
    @FunctionalInterface
    public interface Visitor {
        /** Takes one entry, which was found at the link-free path {@code file}. */
        void visit(Entry entry, Path file) throws IOException;
    }

    /** A failure whose message names its path already. */
    private static final class Refusal extends IOException {
        private static final long serialVersionUID = 1;

        Refusal(String shown, String cause) {
            super(shown + ": " + cause);
        }
    }

    private final Path boundary;
    private final Visitor visitor;
    private final Set<Path> openFolders = new HashSet<>();

    private TreeScanner(Path boundary, Visitor visitor) {
        this.boundary = boundary;
        this.visitor = visitor;
    }

    /** Scans a file or folder that is to lie at {@code path}. Links may lead anywhere. */
    public static void scan(Path source, String path, Visitor visitor) throws IOException {
        new TreeScanner(Path.of("/"), visitor).visitTop(source, path, source.toString());
    }

    /** Scans a folder that is to be the tree itself. Links must stay within {@code boundary}. */
    public static void scanOutput(Path folder, Path boundary, Visitor visitor) throws IOException {
        String shown = String.valueOf(folder.getFileName());
        // A link in the place of the boundary would move it.
        if (!Files.isDirectory(folder) || Files.isSymbolicLink(boundary)) {
            throw new Refusal(shown + "/", "the task removed or replaced this folder");
        }
        new TreeScanner(boundary.toRealPath(), visitor).visitTop(folder, "", shown);
    }

    private void visitTop(Path source, String path, String shown) throws IOException {
        Path real;
        try {
            real = follow(source, shown);
        } catch (IOException e) {
            throw located(e, shown);
        }
        visit(real, path, shown);
    }

    /**
     * @param found has no link in it, unless it is one
     * @param shown the path as the user knows it
     */
    private void visit(Path found, String path, String shown) throws IOException {
        Streams.checkInterrupt();
        try {
            PosixFileAttributes attributes =
                    Files.readAttributes(found, PosixFileAttributes.class, NOFOLLOW_LINKS);
            if (attributes.isSymbolicLink()) {
                visit(follow(found, shown), path, shown);
            } else if (attributes.isDirectory()) {
                visitFolder(found, path, shown);
            } else if (attributes.isRegularFile()) {
                MessageDigest hash = Digest.newHash();
                long bytes = Streams.hash(found, hash);
                boolean runnable = attributes.permissions().contains(OWNER_EXECUTE);
                visitor.visit(new Entry.File(path, runnable, bytes, Digest.of(hash)), found);
            } else {
                throw new Refusal(shown, "it is a FIFO, socket or device, not a file or folder");
            }
        } catch (IOException e) {
            throw located(e, shown);
        }
    }

    private void visitFolder(Path folder, String path, String shown) throws IOException {
        if (!openFolders.add(folder)) {
            throw new Refusal(
                    shown, "symbolic links make a loop, in which this folder holds itself");
        }
        if (!path.isEmpty()) {
            visitor.visit(new Entry.Folder(path), folder);
        }
        for (String name : sortedNames(folder, shown)) {
            visit(folder.resolve(name), TreePaths.child(path, name), shown + "/" + name);
        }
        openFolders.remove(folder);
    }

    private Path follow(Path link, String shown) throws IOException {
        Path real;
        try {
            real = link.toRealPath();
        } catch (NoSuchFileException e) {
            if (!Files.isSymbolicLink(link)) {
                throw e;
            }
            Path target = Files.readSymbolicLink(link);
            throw new Refusal(shown, "it is a symbolic link to " + target + ", which is missing");
        }
        if (!real.startsWith(boundary)) {
            throw new Refusal(
                    shown, "it is a symbolic link to " + real + ", outside the task's folder");
        }
        return real;
    }

    private static List<String> sortedNames(Path folder, String shown) throws IOException {
        List<String> names = new ArrayList<>();
        try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
            for (Path child : children) {
                String name = child.getFileName().toString();
                if (!survivesAsText(child, name)) {
                    throw new Refusal(shown + "/" + name, "the name is not valid UTF-8");
                }
                names.add(name);
                TreeLimits.requireFew(names.size());
            }
        } catch (DirectoryIteratorException e) {
            throw new Refusal(shown, "the folder cannot be listed");
        }
        Collections.sort(names);
        return names;
    }

    /** A path keeps a name's bytes, while its text has stand-ins for those it cannot decode. */
    private static boolean survivesAsText(Path file, String name) {
        try {
            return file.resolveSibling(name).equals(file);
        } catch (InvalidPathException e) {
            return false;
        }
    }

    private static IOException located(IOException failure, String shown) {
        if (failure instanceof Refusal || failure instanceof InterruptedIOException) {
            return failure;
        }
        Refusal refusal = new Refusal(shown, Failures.cause(failure));
        refusal.initCause(failure);
        return refusal;
    }
}
