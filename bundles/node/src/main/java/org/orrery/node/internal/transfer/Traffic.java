package org.orrery.node.internal.transfer;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.orrery.api.estimate.Transfer;
import org.orrery.node.internal.home.ProbeBlob;

/**
 * Times what comes to this node from each other. Transfers that share a link are timed together,
 * since each has only a part of it. Thread-safe.
 */
final class Traffic {
    /** A link's buffers and tokens make the start of a transfer look faster than it is. */
    private static final long WARM_UP_NANOS = Duration.ofMillis(100).toNanos();

    /**
     * A long transfer is recorded in stretches, so that it counts before it ends and a change
     * shows.
     */
    private static final long STRETCH_NANOS = Duration.ofSeconds(4).toNanos();

    /** Those kept of each peer. */
    private static final int MAX_STRETCHES = 32;

    private final LongSupplier clockNanos;
    private final Map<String, Inflow> inflows = new HashMap<>();

    Traffic(LongSupplier clockNanos) {
        this.clockNanos = clockNanos;
    }

    /**
     * Times the bytes that pass into {@code sink} until the stream is closed, which leaves that
     * open.
     */
    synchronized OutputStream timed(String peer, boolean isProbe, OutputStream sink) {
        return new Flow(inflows.computeIfAbsent(peer, Inflow::new), isProbe, sink);
    }

    /** The latest from each peer, oldest first. */
    synchronized List<Transfer> transfers() {
        long now = clockNanos.getAsLong();
        return inflows.values().stream()
                .flatMap(
                        inflow ->
                                inflow.stretches.stream()
                                        .map(
                                                each ->
                                                        new Transfer(
                                                                inflow.peer,
                                                                each.bytes,
                                                                each.nanos / 1e9,
                                                                (now - each.endedAtNanos) / 1e9,
                                                                each.isProbe)))
                .toList();
    }

    /** How long it is since a transfer from a peer was long enough to show a rate. */
    synchronized double idleSeconds(String peer) {
        Inflow inflow = inflows.get(peer);
        if (inflow != null && inflow.flows > 0) {
            return 0;
        }
        return inflow == null || inflow.usedAtNanos == null
                ? Double.POSITIVE_INFINITY
                : (clockNanos.getAsLong() - inflow.usedAtNanos) / 1e9;
    }

    private record Stretch(long bytes, long nanos, long endedAtNanos, boolean isProbe) {}

    /** One link, which is timed from the first bytes of any transfer until the last of all. */
    private static final class Inflow {
        final String peer;
        final Deque<Stretch> stretches = new ArrayDeque<>();
        int flows;
        @Nullable Long usedAtNanos;
        private boolean isProbe;
        private long beganAtNanos;
        private long latestAtNanos;
        private long bytes;
        private boolean isWarm;
        private boolean isLong;
        private @Nullable Stretch warmUp;

        Inflow(String peer) {
            this.peer = peer;
        }

        /** Nothing says when the first bytes set out, so they only start the clock. */
        void begin(int length, boolean isProbing, long nowNanos) {
            if (flows++ > 0) {
                isProbe &= isProbing;
                add(length, nowNanos);
            } else {
                isProbe = isProbing;
                beganAtNanos = nowNanos;
                latestAtNanos = nowNanos;
                bytes = 0;
                isWarm = false;
                isLong = false;
            }
        }

        void add(int length, long nowNanos) {
            bytes += length;
            latestAtNanos = nowNanos;
            if (!isWarm && nowNanos - beganAtNanos >= WARM_UP_NANOS) {
                isWarm = true;
                warmUp = cut();
            } else if (nowNanos - beganAtNanos >= STRETCH_NANOS) {
                isLong = true;
                record(cut());
            }
        }

        void end() {
            if (--flows == 0) {
                Stretch last = cut();
                if (isLong) {
                    // TCP hands over a burst when it has filled a gap, so a tail says little alone.
                    last = joined(stretches.removeLast(), last);
                } else if (warmUp != null && last.nanos < 2 * WARM_UP_NANOS) {
                    last = joined(warmUp, last);
                }
                record(last);
                warmUp = null;
            }
        }

        private Stretch cut() {
            Stretch stretch =
                    new Stretch(bytes, latestAtNanos - beganAtNanos, latestAtNanos, isProbe);
            beganAtNanos = latestAtNanos;
            bytes = 0;
            return stretch;
        }

        private void record(Stretch stretch) {
            if (stretch.isProbe
                    || stretch.bytes >= ProbeBlob.BYTES
                    || stretch.nanos >= WARM_UP_NANOS) {
                usedAtNanos = stretch.endedAtNanos;
            }
            Stretch previous = stretches.peekLast();
            // Many small files are one stretch, or they would push out all that says anything.
            boolean isScrap =
                    previous != null
                            && !previous.isProbe
                            && !stretch.isProbe
                            && Math.max(previous.nanos, stretch.nanos) < WARM_UP_NANOS
                            && Math.max(previous.bytes, stretch.bytes) < ProbeBlob.BYTES;
            if (stretch.bytes > 0 || stretch.isProbe) {
                stretches.addLast(isScrap ? joined(stretches.removeLast(), stretch) : stretch);
            }
            if (stretches.size() > MAX_STRETCHES) {
                stretches.removeFirst();
            }
        }

        private static Stretch joined(Stretch first, Stretch second) {
            return new Stretch(
                    first.bytes + second.bytes,
                    first.nanos + second.nanos,
                    second.endedAtNanos,
                    second.isProbe);
        }
    }

    private final class Flow extends OutputStream {
        private final Inflow inflow;
        private final boolean isProbe;
        private final OutputStream sink;
        private boolean isFlowing;
        private boolean isClosed;

        Flow(Inflow inflow, boolean isProbe, OutputStream sink) {
            this.inflow = inflow;
            this.isProbe = isProbe;
            this.sink = sink;
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            synchronized (Traffic.this) {
                // A transport that has been given up on may still be writing.
                if (isFlowing) {
                    inflow.add(length, clockNanos.getAsLong());
                } else if (!isClosed) {
                    isFlowing = true;
                    inflow.begin(length, isProbe, clockNanos.getAsLong());
                }
            }
            sink.write(bytes, offset, length);
        }

        @Override
        public void close() {
            synchronized (Traffic.this) {
                if (isFlowing) {
                    inflow.end();
                }
                isFlowing = false;
                isClosed = true;
            }
        }
    }
}
