package org.orrery.examples.payload;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;

/**
 * Edge detection. A gang's members share the frames out, and rank 0 commits a checkpoint after each
 * of its own.
 */
final class Filter {
    private Filter() {}

    static void run(Surroundings task) throws IOException, InterruptedException {
        Optional<Path> checkpoint = task.path("ORRERY_CHECKPOINT");
        for (Path item : task.share()) {
            Path name = item.getFileName();
            Optional<Path> saved = checkpoint.map(folder -> folder.resolve(name));
            if (saved.filter(Files::exists).isPresent()) {
                // Its event is part of the checkpoint too.
                Files.copy(saved.get(), task.out().resolve(name));
                continue;
            }
            Frame frame = Frame.read(item);
            byte[] edges = task.throughFpga(frame.bytes()).orElseGet(() -> sobel(frame).bytes());
            Files.write(task.out().resolve(name), edges);
            if (!Blob.in(frame).isEmpty()) {
                task.raise("target");
            }
            if (saved.isPresent() && task.rank() == 0) {
                Files.move(
                        Files.write(saved.get().resolveSibling(".draft"), edges),
                        saved.get(),
                        StandardCopyOption.ATOMIC_MOVE);
            }
        }
    }

    /** As {@code sobel.v} has it: each pixel is that of the 3 by 3 block that ends at it. */
    static Frame sobel(Frame frame) {
        Frame edges = frame.blank();
        for (int y = 2; y < frame.height; y++) {
            for (int x = 2; x < frame.width; x++) {
                int across = 0;
                int down = 0;
                for (int back = 0; back < 3; back++) {
                    int weight = back == 1 ? 2 : 1;
                    across += weight * (frame.at(x, y - back) - frame.at(x - 2, y - back));
                    down += weight * (frame.at(x - back, y) - frame.at(x - back, y - 2));
                }
                edges.set(x, y, Math.abs(across) + Math.abs(down));
            }
        }
        return edges;
    }
}
