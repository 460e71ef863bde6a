package org.orrery.adapter.process.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.orrery.api.adapter.Handle;
import org.orrery.api.model.Digest;

/**
 * The numbers by which an attempt's processes are known.
 *
 * <p>A process carries one as its soft limit on file locks, which Linux has not enforced since 2.4
 * but still hands down and shows in {@code /proc}. Unlike a parent, a session or a variable, it
 * survives all that a daemon does to detach itself. Unlike a control group, it needs no privilege.
 * And unlike a pid, it is not reused and need not be written down.
 *
 * @param program carried by the task's program and all that it starts
 * @param supervisor carried by the supervisor and any wrapper. Log keepers are known as its
 *     children
 */
record Mark(long program, long supervisor) {
    /** A limit is a machine word, and must stay below the value that means "unlimited". */
    private static final int BITS = Integer.getInteger("sun.arch.data.model", Long.SIZE) - 1;

    static Mark of(Handle handle) throws IOException {
        byte[] hash = Digest.newHash().digest(canonical(handle.folder()).getBytes(UTF_8));
        long number = ByteBuffer.wrap(hash).getLong() >>> (Long.SIZE - BITS);
        return new Mark(number & ~1L, number | 1L);
    }

    /** A node and the command that clears up after it may reach a folder by different links. */
    private static String canonical(Path folder) throws IOException {
        try {
            return folder.toRealPath().toString();
        } catch (NoSuchFileException deleted) {
            return folder.normalize().toString();
        }
    }
}
