package org.orrery.formats.files.internal.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.FileFaults;

/** Reads a user's file as UTF-8 text. */
public final class TextFile {
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private static final int CHUNK_BYTES = 1 << 16;

    /** The bytes, their characters and the text are all there at once. */
    private static final int HEAP_PER_BYTE = 6;

    private TextFile() {}

    public static String read(Path file, int maxMebibytes, Heap heap) throws BadInput {
        return decode(file.toString(), bytes(file, maxMebibytes, heap));
    }

    private static byte[] bytes(Path file, int maxMebibytes, Heap heap) throws BadInput {
        if (Files.isDirectory(file)) {
            Path usual = file.resolve("job.yaml");
            String hint = Files.exists(usual) ? "; did you mean '" + usual + "'?" : "";
            throw new BadInput(file + ": this is a folder, not a file" + hint);
        }
        ByteArrayOutputStream kept = new ByteArrayOutputStream();
        long size = 0;
        boolean fits = true;
        try (InputStream in = Files.newInputStream(file)) {
            // A pipe has no size to ask for. Counting goes on where keeping stops, so that nobody
            // is told to find more heap for a file that is over the limit.
            byte[] chunk = new byte[CHUNK_BYTES];
            for (int count = in.read(chunk); count >= 0; count = in.read(chunk)) {
                size += count;
                if (size > maxMebibytes * (1L << 20)) {
                    throw new BadInput(
                            file + ": the file is over the limit of " + maxMebibytes + " MiB");
                }
                fits = fits && heap.has(size * HEAP_PER_BYTE);
                if (fits) {
                    kept.write(chunk, 0, count);
                }
            }
        } catch (IOException e) {
            throw new BadInput(file + ": " + FileFaults.reason(e));
        }
        heap.foresee(size);
        if (!fits) {
            throw new BadInput(file + ": " + heap.shortage(size * HEAP_PER_BYTE));
        }
        heap.claim(size, new Place(file.toString(), 1, 1));
        return kept.toByteArray();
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
