package org.orrery.node.internal.home;

import java.io.IOException;
import java.util.Optional;
import java.util.function.Supplier;
import org.orrery.store.NodeFolder;

/**
 * Says whether the node's disk is full. It has to gain as much room again before it is no longer,
 * so that the node does not flap.
 */
public final class DiskGauge {
    private static final long USUAL_RESERVE_BYTES = 64L << 20;
    private static final int USUAL_RESERVE_SHARE = 20;

    private final java.nio.file.FileStore disk;
    private final Supplier<NodeSettings> settings;
    private boolean isFull;

    public DiskGauge(NodeFolder folder, Supplier<NodeSettings> settings) throws IOException {
        this.disk = folder.disk();
        this.settings = settings;
    }

    /** How much may be spent on a second copy, which is not worth a full disk. */
    public long roomBytes() throws IOException {
        return disk.getUsableSpace() - reserveBytes();
    }

    private long reserveBytes() throws IOException {
        long reserve = settings.get().reserveBytes();
        return reserve == NodeSettings.AS_FOUND
                ? Math.min(USUAL_RESERVE_BYTES, disk.getTotalSpace() / USUAL_RESERVE_SHARE)
                : reserve;
    }

    /** Looks at the disk, and says what is wrong with it, if anything. */
    public synchronized Optional<String> fault() {
        try {
            isFull = disk.getUsableSpace() / (isFull ? 2 : 1) < reserveBytes();
            return Optional.of("its disk is full").filter(fault -> isFull);
        } catch (IOException e) {
            return Optional.of("its disk cannot be read: " + e.getMessage());
        }
    }
}
