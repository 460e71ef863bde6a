package org.orrery.examples.payload;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** A bright object, at its centre in the field. */
record Blob(double x, double y) {
    /** No ground is this bright. */
    private static final int THRESHOLD = 240;

    /** Fewer pixels are noise. */
    private static final int LEAST_PIXELS = 4;

    /** The connected patches of bright pixels in a frame. */
    static List<Blob> in(Frame frame) {
        List<Blob> blobs = new ArrayList<>();
        BitSet unseen = new BitSet();
        IntStream.range(0, frame.width * frame.height)
                .filter(at -> frame.at(at % frame.width, at / frame.width) >= THRESHOLD)
                .forEach(unseen::set);
        while (!unseen.isEmpty()) {
            List<Integer> patch = new ArrayList<>(List.of(unseen.nextSetBit(0)));
            unseen.clear(patch.get(0));
            for (int next = 0; next < patch.size(); next++) {
                int at = patch.get(next);
                int x = at % frame.width;
                for (int neighbour :
                        new int[] {
                            at - frame.width,
                            at + frame.width,
                            x > 0 ? at - 1 : -1,
                            x < frame.width - 1 ? at + 1 : -1
                        }) {
                    if (neighbour >= 0 && unseen.get(neighbour)) {
                        unseen.clear(neighbour);
                        patch.add(neighbour);
                    }
                }
            }
            if (patch.size() >= LEAST_PIXELS) {
                blobs.add(
                        new Blob(
                                frame.left
                                        + patch.stream()
                                                .mapToInt(at -> at % frame.width)
                                                .average()
                                                .orElseThrow(),
                                frame.top
                                        + patch.stream()
                                                .mapToInt(at -> at / frame.width)
                                                .average()
                                                .orElseThrow()));
            }
        }
        return blobs;
    }
}
