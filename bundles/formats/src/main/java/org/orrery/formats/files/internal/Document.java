package org.orrery.formats.files.internal;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.orrery.formats.files.BadInput;

/** A user's file, parsed but not yet understood. */
public final class Document {
    private static final int MAX_MEBIBYTES = 128;

    private final Path file;
    private final Value root;
    private final Heap heap;

    private Document(Path file, Value root, Heap heap) {
        this.file = file;
        this.root = root;
        this.heap = heap;
    }

    /** Parses a file as JSON if its name ends in {@code .json}, and otherwise as YAML. */
    public static Document read(Path file) throws BadInput {
        return read(file, new Heap());
    }

    private static Document read(Path file, Heap heap) throws BadInput {
        String name = file.toString();
        String text = TextFile.read(file, MAX_MEBIBYTES, heap);
        Tally tally = new Tally(heap);
        Optional<Value> parsed =
                name.toLowerCase(Locale.ROOT).endsWith(".json")
                        ? JsonTree.parse(name, text, tally)
                        : YamlTree.parse(name, text, tally);
        Value root = parsed.orElseThrow(() -> new Place(name, 1, 1).refusal("the file is empty"));
        tally.finish(root.place());
        return new Document(file, root, heap);
    }

    /** Where the content starts. */
    public Place start() {
        return root.place();
    }

    /** The room for what is made of this file, and of those that it names. */
    Heap heap() {
        return heap;
    }

    Field root() {
        return new Field("the file", root);
    }

    /** The absolute path of the folder that holds the file. */
    Path folder() {
        return file.toAbsolutePath().resolveSibling("");
    }

    /** Parses the file that a field names, from this one's folder. */
    Document sibling(Field path, String kind) throws BadInput {
        return read(pathOfSibling(path, kind), heap);
    }

    /** The path of such a file, as messages are to show it. */
    Path pathOfSibling(Field path, String kind) throws BadInput {
        Path sibling = file.resolveSibling(InnerPaths.anyPath(path));
        if (!Files.isRegularFile(sibling)) {
            throw path.refusal(
                    "there is no " + kind + " file " + Quoting.quote(sibling.toString()));
        }
        return sibling;
    }

    /** The file's name without its folder and extension. */
    String baseName() {
        return String.valueOf(file.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", "");
    }
}
