package org.orrery.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.HexFormat;
import java.util.zip.CRC32C;
import org.orrery.protocol.model.UnknownFormat;
import org.orrery.store.internal.Streams;

/**
 * A node's journal: a line that names the format, and then a line for each entry, behind its
 * CRC-32C. A damaged line costs only itself, since entries are facts that stand alone and other
 * nodes know most of them too. Not thread-safe.
 */
public final class Journal implements Closeable {
    private static final String KIND = "orrery-journal ";
    private static final String HEADER = KIND + "1";
    private static final int CHECK_LENGTH = "01234567 ".length();

    /**
     * Set aside in a file of its own, and given up when the disk is full, so that the node can
     * still say what it does.
     */
    private static final int RESERVE_BYTES = 4 << 20;

    private final Path file;
    private final Path reserve;
    private FileChannel channel;

    private Journal(Path file) throws IOException {
        this.file = file;
        this.reserve = file.resolveSibling(file.getFileName() + ".reserve");
        this.channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    }

    /**
     * Opens or creates a journal, and hands its entries to {@code reader} one by one. One with
     * damage is first copied to {@code FILE.damaged}.
     *
     * @throws IOException if it has a format that this version does not know; it is then left as it
     *     is
     */
    public static Opened open(Path file, Reader reader) throws IOException {
        Scan scan = scan(file, reader);
        int damaged = scan.damagedLines();
        long length = scan.wholeBytes();
        Journal journal = new Journal(file);
        if (damaged > 0) {
            Files.copy(
                    file,
                    file.resolveSibling(file.getFileName() + ".damaged"),
                    StandardCopyOption.REPLACE_EXISTING);
        }
        if (damaged > 0 || length == 0) {
            journal.replace(out -> scan(file, out));
        } else {
            journal.channel.truncate(length).position(length);
            // The node is about to vouch for lines that its last boot may not have lived to sync.
            journal.sync();
        }
        return new Opened(journal, damaged);
    }

    private static Scan scan(Path file, Reader reader) throws IOException {
        long wholeBytes = 0;
        int damaged = 0;
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        try (InputStream in =
                Files.exists(file)
                        ? new BufferedInputStream(Files.newInputStream(file))
                        : InputStream.nullInputStream()) {
            for (int next = in.read(); next >= 0; next = in.read()) {
                if (next != '\n') {
                    line.write(next);
                    continue;
                }
                // Latin-1 gives each byte a character of its own, whatever damage has made of it.
                damaged += take(line.toString(ISO_8859_1), file, reader) ? 0 : 1;
                wholeBytes += line.size() + 1;
                line.reset();
            }
        }
        // What follows the last line's end was being written when the node stopped. Zeroes
        // there are another matter: a power cut can leave them in place of any number of lines.
        return new Scan(wholeBytes, damaged + (line.toString(ISO_8859_1).contains("\0") ? 1 : 0));
    }

    /** Refuses a journal that {@link #open} would, by its first line alone. */
    static void checkFormat(Path file) throws IOException {
        if (Files.exists(file)) {
            try (InputStream in = Files.newInputStream(file)) {
                String start = new String(in.readNBytes(2 * HEADER.length()), ISO_8859_1);
                requireKnown(start.lines().findFirst().orElse(""), file);
            }
        }
    }

    private static void requireKnown(String line, Path file) throws UnknownFormat {
        if (line.startsWith(KIND) && line.matches(KIND + "\\d+") && !line.equals(HEADER)) {
            throw new UnknownFormat(file, line, HEADER);
        }
    }

    /** Says whether a line is sound. */
    private static boolean take(String line, Path file, Reader reader) throws IOException {
        requireKnown(line, file);
        byte[] entry = line.substring(Math.min(CHECK_LENGTH, line.length())).getBytes(ISO_8859_1);
        boolean isEntry = line.startsWith(check(entry));
        if (isEntry) {
            reader.take(entry);
        }
        return isEntry || line.equals(HEADER);
    }

    /**
     * Adds entries, none of which may hold a line break. After a failure, none of them has been
     * added.
     */
    public void append(Entries entries) throws IOException {
        long length = channel.position();
        drawingOnReserve(
                () -> {
                    try {
                        write(entries, channel);
                    } catch (IOException e) {
                        channel.truncate(length);
                        throw e;
                    }
                });
    }

    /** Makes all entries so far outlast a power cut. */
    public void sync() throws IOException {
        channel.force(false);
    }

    /** Puts these entries in place of all that it holds, in one durable step. */
    public void replace(Entries entries) throws IOException {
        Path draft = file.resolveSibling(file.getFileName() + ".new");
        drawingOnReserve(
                () -> {
                    try (FileChannel fresh =
                            FileChannel.open(
                                    draft,
                                    StandardOpenOption.CREATE,
                                    StandardOpenOption.WRITE,
                                    StandardOpenOption.TRUNCATE_EXISTING)) {
                        Channels.newOutputStream(fresh).write((HEADER + "\n").getBytes(ISO_8859_1));
                        write(entries, fresh);
                        fresh.force(false);
                    }
                });
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        channel.close();
        channel = FileChannel.open(file, StandardOpenOption.WRITE);
        channel.position(channel.size());
        Streams.sync(requireNonNull(file.getParent()));
    }

    /**
     * Sets room aside, if that has not been done or the room has been used. Call it while the disk
     * has plenty.
     */
    public void replenish() throws IOException {
        if (!Files.exists(reserve) || Files.size(reserve) < RESERVE_BYTES) {
            Files.write(reserve, new byte[RESERVE_BYTES]);
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    private void drawingOnReserve(Writing writing) throws IOException {
        try {
            writing.run();
        } catch (IOException mostLikelyFull) {
            if (!channel.isOpen() || !Files.deleteIfExists(reserve)) {
                throw mostLikelyFull;
            }
            writing.run();
        }
    }

    private static void write(Entries entries, FileChannel to) throws IOException {
        OutputStream out = new BufferedOutputStream(Channels.newOutputStream(to));
        entries.handTo(
                entry -> {
                    out.write(check(entry).getBytes(ISO_8859_1));
                    out.write(entry);
                    out.write('\n');
                });
        out.flush();
    }

    private static String check(byte[] entry) {
        CRC32C crc = new CRC32C();
        crc.update(entry);
        return HexFormat.of().toHexDigits((int) crc.getValue()) + " ";
    }

    /**
     * A journal that has been read.
     *
     * @param damagedLines how many lines have been left out
     */
    public record Opened(Journal journal, int damagedLines) {}

    /** Takes entries in order. */
    @FunctionalInterface
    public interface Reader {
        /** Takes one. */
        void take(byte[] entry) throws IOException;
    }

    /** Entries that are made as they are wanted, since all at once might not fit in the heap. */
    @FunctionalInterface
    public interface Entries {
        /** Hands over the same ones each time. */
        void handTo(Reader reader) throws IOException;
    }

    private record Scan(long wholeBytes, int damagedLines) {}

    private interface Writing {
        void run() throws IOException;
    }
}
