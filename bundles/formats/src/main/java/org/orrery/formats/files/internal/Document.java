package org.orrery.formats.files.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.orrery.formats.files.BadInput;

/** A user's file, parsed but not yet understood. */
public final class Document {
    private static final int MAX_MEBIBYTES = 128;
    private static final int MAX_BYTES = MAX_MEBIBYTES << 20;
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private final Path file;
    private final Value root;

    private Document(Path file, Value root) {
        this.file = file;
        this.root = root;
    }

    /** Parses a file as JSON if its name ends in {@code .json}, and otherwise as YAML. */
    public static Document read(Path file) throws BadInput {
        String name = file.toString();
        String text = decode(name, bytes(file));
        Optional<Value> root =
                name.toLowerCase(Locale.ROOT).endsWith(".json")
                        ? JsonTree.parse(name, text)
                        : YamlTree.parse(name, text);
        return new Document(
                file, root.orElseThrow(() -> new Place(name, 1, 1).refusal("the file is empty")));
    }

    /** Where the content starts. */
    public Place start() {
        return root.place();
    }

    Field root() {
        return new Field("the file", root);
    }

    /** The absolute path of the folder that holds the file. */
    Path folder() {
        return file.toAbsolutePath().resolveSibling("");
    }

    /** The file's name without its folder and extension. */
    String baseName() {
        return String.valueOf(file.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", "");
    }

    private static byte[] bytes(Path file) throws BadInput {
        if (Files.isDirectory(file)) {
            Path usual = file.resolve("job.yaml");
            String hint = Files.exists(usual) ? "; did you mean '" + usual + "'?" : "";
            throw new BadInput(file + ": this is a folder, not a file" + hint);
        }
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new BadInput(
                        file + ": the file is over the limit of " + MAX_MEBIBYTES + " MiB");
            }
            return bytes;
        } catch (IOException e) {
            throw new BadInput(file + ": " + FileFaults.reason(e));
        }
    }

    private static String decode(String name, byte[] bytes) throws BadInput {
        CharBuffer decoded = CharBuffer.allocate(bytes.length);
        boolean malformed =
                UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes), decoded, true).isError();
        String text = decoded.flip().toString();
        if (malformed) {
            throw Place.after(name, text).refusal("this is not UTF-8 text; save the file as UTF-8");
        }
        return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
    }
}
