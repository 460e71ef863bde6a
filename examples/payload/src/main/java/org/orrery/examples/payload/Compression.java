package org.orrery.examples.payload;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * Each member of a gang packs its share of the items, under their own names and so with their ids.
 */
final class Compression {
    private Compression() {}

    static void run(Surroundings task) throws IOException {
        try (ZipOutputStream zip =
                new ZipOutputStream(
                        new BufferedOutputStream(
                                Files.newOutputStream(
                                        task.out().resolve("part" + task.rank() + ".zip"))))) {
            for (Path item : task.share()) {
                zip.putNextEntry(new ZipEntry(String.valueOf(item.getFileName())));
                Files.copy(item, zip);
            }
        }
    }
}
