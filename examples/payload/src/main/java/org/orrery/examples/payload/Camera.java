package org.orrery.examples.payload;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;

/**
 * Stands in for a camera that flies along a strip of rolling ground, on which lie a few bright
 * objects.
 */
final class Camera {
    static final int WIDTH = 160;
    static final int HEIGHT = 120;

    /** Each frame overlaps the last by half, so every object is in two. */
    static final int STEP = WIDTH / 2;

    /** One object lies somewhere in each stretch of so many frames. */
    static final int STRETCH = 100;

    private static final int OBJECT_RADIUS = 2;

    private Camera() {}

    /** Each file gets its name only when it is whole. */
    static void shoot(Path folder, int first, int last, double perSecond)
            throws IOException, InterruptedException {
        if (first < 0 || !(perSecond > 0)) {
            throw new IllegalArgumentException("frames count from 0, and the rate must be above 0");
        }
        Files.createDirectories(folder);
        long begunNanos = System.nanoTime();
        for (int number = first; number <= last; number++) {
            TimeUnit.NANOSECONDS.sleep(
                    begunNanos + (long) ((number - first) / perSecond * 1e9) - System.nanoTime());
            String name = String.format(Locale.ROOT, "frame%06d.pgm", number);
            Files.move(
                    Files.write(folder.resolve("." + name), frame(number).bytes()),
                    folder.resolve(name),
                    StandardCopyOption.ATOMIC_MOVE);
        }
    }

    static Frame frame(int number) {
        Frame frame = Frame.black(WIDTH, HEIGHT, number * STEP, 0);
        Blob object = object(number / STRETCH);
        for (int y = 0; y < HEIGHT; y++) {
            for (int x = 0; x < WIDTH; x++) {
                double along = frame.left + x;
                boolean isObject = Math.hypot(along - object.x(), y - object.y()) <= OBJECT_RADIUS;
                frame.set(
                        x,
                        y,
                        isObject
                                ? 255
                                : (int)
                                        (100
                                                + 50 * Math.sin(along / 23 + 3 * Math.sin(y / 31.0))
                                                + 30
                                                        * Math.signum(
                                                                Math.sin(along / 57)
                                                                        * Math.cos(y / 19.0))));
            }
        }
        return frame;
    }

    /** It lies clear of every frame's edges, and of the frames of other stretches. */
    static Blob object(int stretch) {
        SplittableRandom random = new SplittableRandom(stretch);
        int margin = 2 * OBJECT_RADIUS;
        return new Blob(
                (stretch * STRETCH + random.nextInt(2, STRETCH - 1)) * STEP
                        + random.nextInt(margin, STEP - margin),
                random.nextInt(margin, HEIGHT - margin));
    }
}
