package org.orrery.node.internal.transfer;

import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/** Shows whether a transport is still at work on the stream that it writes to. */
final class Vigil extends OutputStream {
    private final OutputStream sink;
    private volatile boolean isWriting;
    private final AtomicBoolean hasWritten = new AtomicBoolean();

    private final AtomicLong bytesWritten = new AtomicLong();

    Vigil(OutputStream sink) {
        this.sink = sink;
    }

    /** Since this was last asked. A sink that is slow is not the transport's fault. */
    boolean hasMoved() {
        return hasWritten.getAndSet(false) || isWriting;
    }

    long bytesWritten() {
        return bytesWritten.get();
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        isWriting = true;
        try {
            sink.write(bytes, offset, length);
            bytesWritten.addAndGet(length);
        } finally {
            hasWritten.set(true);
            isWriting = false;
        }
    }
}
