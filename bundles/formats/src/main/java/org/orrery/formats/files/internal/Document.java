package org.orrery.formats.files.internal;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.Origin;
import org.orrery.formats.files.internal.imports.Jupiter;
import org.orrery.formats.files.internal.imports.Translation;
import org.orrery.formats.files.internal.syntax.Field;
import org.orrery.formats.files.internal.syntax.Heap;
import org.orrery.formats.files.internal.syntax.JsonTree;
import org.orrery.formats.files.internal.syntax.Place;
import org.orrery.formats.files.internal.syntax.Quoting;
import org.orrery.formats.files.internal.syntax.Tally;
import org.orrery.formats.files.internal.syntax.TextFile;
import org.orrery.formats.files.internal.syntax.Value;
import org.orrery.formats.files.internal.syntax.YamlTree;

/** A user's file, parsed but not yet understood. */
public final class Document {
    private static final int MAX_MEBIBYTES = 128;

    private final Path file;
    private final Value root;
    private final @Nullable Origin origin;
    private final Heap heap;
    private final boolean isConfined;

    private Document(
            Path file, Value root, @Nullable Origin origin, Heap heap, boolean isConfined) {
        this.isConfined = isConfined;
        this.file = file;
        this.root = root;
        this.origin = origin;
        this.heap = heap;
    }

    /**
     * Parses a file as JSON if its name ends in {@code .json}, and otherwise as YAML. One in
     * another tool's format is translated.
     */
    public static Document read(Path file) throws BadInput {
        return read(file, new Heap());
    }

    private static Document read(Path file, Heap heap) throws BadInput {
        String name = file.toString();
        String text = TextFile.read(file, MAX_MEBIBYTES, heap);
        if (Jupiter.isConfiguration(text) && !isJson(name)) {
            return of(file, Jupiter.translateConfiguration(name, text, heap, baseName(file)), heap);
        }
        Tally tally = new Tally(heap);
        Optional<Value> parsed =
                isJson(name)
                        ? JsonTree.parse(name, text, tally)
                        : YamlTree.parse(name, text, tally);
        Value root = parsed.orElseThrow(() -> new Place(name, 1, 1).refusal("the file is empty"));
        tally.finish(root.place());
        return Translation.of(root, baseName(file))
                .map(foreign -> of(file, foreign, heap))
                .orElseGet(() -> new Document(file, root, null, heap, false));
    }

    private static Document of(Path file, Translation foreign, Heap heap) {
        return new Document(file, foreign.root(), foreign.origin(), heap, false);
    }

    private static boolean isJson(String name) {
        return name.toLowerCase(Locale.ROOT).endsWith(".json");
    }

    /** Empty for a file in Orrery's own format. */
    public Optional<Origin> origin() {
        return Optional.ofNullable(origin);
    }

    /** This file, as one that may name nothing outside its own folder. */
    public Document confined() {
        return new Document(file, root, origin, heap, true);
    }

    public boolean isConfined() {
        return isConfined;
    }

    /** Where the content starts. */
    public Place start() {
        return root.place();
    }

    /** The room for what is made of this file, and of those that it names. */
    public Heap heap() {
        return heap;
    }

    public Field root() {
        return new Field("the file", root);
    }

    /** The absolute path of the folder that holds the file. */
    public Path folder() {
        return file.toAbsolutePath().resolveSibling("");
    }

    /** Parses the file that a field names, from this one's folder. */
    public Document sibling(Field path, String kind) throws BadInput {
        return read(pathOfSibling(path, kind), heap);
    }

    /** The path of such a file, as messages are to show it. */
    public Path pathOfSibling(Field path, String kind) throws BadInput {
        Path sibling = file.resolveSibling(InnerPaths.anyPath(path));
        if (!Files.isRegularFile(sibling)) {
            throw path.refusal(
                    "there is no " + kind + " file " + Quoting.quote(sibling.toString()));
        }
        return sibling;
    }

    /** The file's name without its folder and extension. */
    public String baseName() {
        return baseName(file);
    }

    private static String baseName(Path file) {
        return String.valueOf(file.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", "");
    }
}
