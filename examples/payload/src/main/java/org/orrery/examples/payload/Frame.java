package org.orrery.examples.payload;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A grey image, as a binary PGM holds it. A comment in its header may say where in the field its
 * top left corner lies.
 */
final class Frame {
    private static final Pattern HEADER =
            Pattern.compile(
                    "P5\\s+(?:# at (\\d{1,9}) (\\d{1,9})\\n|#[^\\n]*\\n)*\\s*(\\d{1,4})\\s+(\\d{1,4})\\s+255\\s");
    private static final int MAX_HEADER_BYTES = 1_000;

    final int width;
    final int height;
    final int left;
    final int top;
    private final String header;
    private final byte[] pixels;

    private Frame(String header, int width, int height, int left, int top, byte[] pixels) {
        this.header = header;
        this.width = width;
        this.height = height;
        this.left = left;
        this.top = top;
        this.pixels = pixels;
    }

    static Frame black(int width, int height, int left, int top) {
        return new Frame(
                String.format(
                        Locale.ROOT, "P5\n# at %d %d\n%d %d\n255\n", left, top, width, height),
                width,
                height,
                left,
                top,
                new byte[width * height]);
    }

    static Frame read(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        Matcher header =
                HEADER.matcher(
                        new String(bytes, 0, Math.min(bytes.length, MAX_HEADER_BYTES), ISO_8859_1));
        if (!header.lookingAt()) {
            throw new IllegalArgumentException(file + " is not an 8-bit binary PGM");
        }
        int width = Integer.parseInt(header.group(3));
        int height = Integer.parseInt(header.group(4));
        if (width * height == 0 || bytes.length - header.end() != width * height) {
            throw new IllegalArgumentException(
                    file
                            + " does not hold the "
                            + width
                            + " by "
                            + height
                            + " pixels that its header states");
        }
        return new Frame(
                header.group(),
                width,
                height,
                Integer.parseInt(Objects.toString(header.group(1), "0")),
                Integer.parseInt(Objects.toString(header.group(2), "0")),
                Arrays.copyOfRange(bytes, header.end(), bytes.length));
    }

    /** A black frame with the same header. */
    Frame blank() {
        return new Frame(header, width, height, left, top, new byte[pixels.length]);
    }

    int at(int x, int y) {
        return Byte.toUnsignedInt(pixels[y * width + x]);
    }

    void set(int x, int y, int grey) {
        pixels[y * width + x] = (byte) Math.min(255, grey);
    }

    byte[] bytes() {
        return ByteBuffer.allocate(header.length() + pixels.length)
                .put(header.getBytes(ISO_8859_1))
                .put(pixels)
                .array();
    }
}
