package org.orrery.examples.payload;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Finds objects in single frames, and joins what overlapping frames show of one object. */
final class Survey {
    /** Sightings this close are of one object. */
    private static final double REACH_PIXELS = 4;

    private Survey() {}

    /** Writes a line of {@code x,y} for each object, in a file that is named after the frame. */
    static void detect(Surroundings task) throws IOException {
        for (Path item : task.share()) {
            Files.write(
                    task.out()
                            .resolve(
                                    String.valueOf(item.getFileName())
                                            .replaceFirst("(\\.[^.@]*)?$", ".csv")),
                    Blob.in(Frame.read(item)).stream()
                            .map(blob -> blob.x() + "," + blob.y())
                            .toList());
        }
    }

    /**
     * Writes the objects, and after them the frames that were searched. With no frames it writes
     * nothing.
     */
    static void fuse(Surroundings task) throws IOException {
        List<List<Blob>> objects = new ArrayList<>();
        List<Path> lists = task.items();
        for (Path list : lists) {
            for (String line : Files.readAllLines(list)) {
                int comma = line.indexOf(',');
                Blob sighting =
                        new Blob(
                                Double.parseDouble(line.substring(0, Math.max(0, comma))),
                                Double.parseDouble(line.substring(comma + 1)));
                objects.stream()
                        .filter(
                                known ->
                                        Math.hypot(
                                                        known.get(0).x() - sighting.x(),
                                                        known.get(0).y() - sighting.y())
                                                <= REACH_PIXELS)
                        .findFirst()
                        .ifPresentOrElse(
                                known -> known.add(sighting),
                                () -> objects.add(new ArrayList<>(List.of(sighting))));
            }
        }
        if (!lists.isEmpty()) {
            Files.write(
                    task.out().resolve("map.txt"),
                    Stream.concat(
                                    objects.stream().map(Survey::describe),
                                    lists.stream().map(list -> "searched " + list.getFileName()))
                            .toList());
        }
    }

    private static String describe(List<Blob> sightings) {
        return String.format(
                Locale.ROOT,
                "object at %.1f,%.1f in %d frames",
                sightings.stream().mapToDouble(Blob::x).average().orElseThrow(),
                sightings.stream().mapToDouble(Blob::y).average().orElseThrow(),
                sightings.size());
    }
}
