package org.orrery.formats.files.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.orrery.formats.files.BadInput;

/** Reads a user's file as UTF-8 text. */
final class TextFile {
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private TextFile() {}

    static String read(Path file, int maxMebibytes) throws BadInput {
        return decode(file.toString(), bytes(file, maxMebibytes));
    }

    private static byte[] bytes(Path file, int maxMebibytes) throws BadInput {
        if (Files.isDirectory(file)) {
            Path usual = file.resolve("job.yaml");
            String hint = Files.exists(usual) ? "; did you mean '" + usual + "'?" : "";
            throw new BadInput(file + ": this is a folder, not a file" + hint);
        }
        int maxBytes = maxMebibytes << 20;
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(maxBytes + 1);
            if (bytes.length > maxBytes) {
                throw new BadInput(
                        file + ": the file is over the limit of " + maxMebibytes + " MiB");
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
