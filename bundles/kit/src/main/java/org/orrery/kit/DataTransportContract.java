package org.orrery.kit;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.Test;
import org.orrery.api.model.Digest;
import org.orrery.api.transport.DataTransport;
import org.orrery.api.transport.Peer;
import org.orrery.api.transport.Unreachable;

/** What a node relies on in a {@link DataTransport}. */
public abstract class DataTransportContract extends Contract {
    private static final byte[] BYTES = new byte[300_000];

    static {
        new Random(0).nextBytes(BYTES);
    }

    /** The store that the peer is to serve. */
    protected final MemoryBlobs peersStore = new MemoryBlobs();

    private final Digest blob = peersStore.add(BYTES);

    /** The transport to be tested, on the node that fetches. */
    protected abstract DataTransport transport();

    /** Another node, where the same transport serves {@link #peersStore}. */
    protected abstract Peer peer();

    @Test
    public void itHasAName() {
        assertNamed(transport());
    }

    @Test
    public void itFetchesFromAnyOffsetUpToTheEnd() throws IOException {
        for (int offset : new int[] {0, 1, 200_000, BYTES.length - 1, BYTES.length}) {
            assertArrayEquals(
                    "from " + offset,
                    Arrays.copyOfRange(BYTES, offset, BYTES.length),
                    fetch(blob, offset));
        }
        assertArrayEquals(new byte[0], fetch(peersStore.add(new byte[0]), 0));
    }

    @Test
    public void aBlobThatThePeerLacksIsAnErrorThatNoThirdNodeCouldMend() {
        IOException failure =
                assertThrows(IOException.class, () -> fetch(Digest.of(new byte[1]), 0));
        assertFalse(failure.toString(), failure instanceof Unreachable);
    }

    @Test
    public void anOffsetBeyondTheEndIsAnError() {
        assertThrows(IOException.class, () -> fetch(blob, BYTES.length + 1));
    }

    @Test
    public void aSinkThatFailsEndsItsTransferAndNoOther() throws IOException {
        OutputStream full = OutputStream.nullOutputStream();
        full.close();
        assertThrows(IOException.class, () -> transport().fetch(peer(), blob, 0, full));
        assertArrayEquals(BYTES, fetch(blob, 0));
    }

    @Test
    public void anInterruptEndsATransfer() {
        Thread fetcher = Thread.currentThread();
        OutputStream interrupting =
                new OutputStream() {
                    @Override
                    public void write(int value) {
                        fetcher.interrupt();
                    }
                };
        assertThrows(IOException.class, () -> transport().fetch(peer(), blob, 0, interrupting));
        assertTrue("the thread is left interrupted", Thread.interrupted());
    }

    @Test
    public void transfersAtOnceDoNotMix() throws Exception {
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            List<Future<byte[]>> transfers =
                    IntStream.range(0, 6)
                            .mapToObj(offset -> threads.submit(() -> fetch(blob, offset)))
                            .toList();
            for (int offset = 0; offset < transfers.size(); offset++) {
                assertArrayEquals(
                        Arrays.copyOfRange(BYTES, offset, BYTES.length),
                        transfers.get(offset).get());
            }
        } finally {
            threads.shutdownNow();
        }
    }

    private byte[] fetch(Digest digest, long offset) throws IOException {
        ByteArrayOutputStream sink = new ByteArrayOutputStream();
        transport().fetch(peer(), digest, offset, sink);
        return sink.toByteArray();
    }
}
