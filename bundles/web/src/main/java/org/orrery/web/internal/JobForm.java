package org.orrery.web.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.servlet.http.Part;
import org.jspecify.annotations.Nullable;
import org.orrery.api.host.Blobs;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Job;
import org.orrery.api.model.Task;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.Setting;
import org.orrery.formats.files.Units;
import org.orrery.formats.files.kinds.JobFile;
import org.orrery.protocol.cluster.Refusal;
import org.orrery.store.Parcel;
import org.orrery.store.Trees;

/**
 * Makes a job of a form that holds its file and the files that it ships, as {@code submit} does of
 * a folder.
 */
final class JobForm {
    private static final int MAX_VALUE_BYTES = 1 << 20;

    private final Path folder;
    private final Map<String, String> overrides = new HashMap<>();
    private @Nullable Path jobFile;
    private @Nullable Double replayScale;

    private JobForm(Path folder) {
        this.folder = folder;
    }

    /** Leaves the shipped files among the blobs. Nothing is read of this machine's own files. */
    static Job read(Exchange exchange, Blobs blobs) throws Refusal, IOException {
        Collection<Part> parts = exchange.parts();
        Path folder = Files.createTempDirectory("form").toRealPath();
        try {
            JobForm form = new JobForm(folder);
            for (Part part : parts) {
                form.take(part);
            }
            return form.pack(blobs);
        } catch (BadInput e) {
            throw invalid(String.valueOf(e.getMessage()).replace(folder + "/", ""));
        } finally {
            for (Part part : parts) {
                part.delete();
            }
            Trees.deleteRecursively(folder);
        }
    }

    private void take(Part part) throws Refusal, BadInput, IOException {
        switch (part.getName()) {
            case "job" -> {
                if (jobFile != null) {
                    throw invalid("the form has two jobs; each takes a request of its own");
                }
                String name = Objects.toString(part.getSubmittedFileName(), "");
                jobFile =
                        save(
                                part,
                                name.isEmpty() || name.equals("-")
                                        ? "job.yaml"
                                        : name.substring(name.lastIndexOf('/') + 1));
            }
            case "file" -> save(part, Objects.toString(part.getSubmittedFileName(), ""));
            case "set" -> {
                Setting setting = Setting.parse(text(part), "'set' takes KEY=VALUE");
                overrides.put(setting.key(), setting.value());
            }
            case "replay" ->
                    replayScale =
                            Units.plain(text(part)).map(BigDecimal::doubleValue).orElse(Double.NaN);
            default ->
                    throw invalid(
                            "the form has a field '"
                                    + part.getName()
                                    + "'; the fields are job, file, set and replay");
        }
    }

    /** A form has no run bits, so every file gets one. */
    private Path save(Part part, String name) throws Refusal, IOException {
        try (InputStream bytes = part.getInputStream()) {
            Task.requireInnerPath(name);
            Path file = folder.resolve(name);
            Files.createDirectories(file.resolveSibling(""));
            Files.copy(bytes, file);
            return Files.setPosixFilePermissions(
                    file, PosixFilePermissions.fromString("rwx------"));
        } catch (IllegalArgumentException e) {
            throw invalid(
                    "a file's name must be its path from the job file's folder, but "
                            + e.getMessage());
        } catch (FileAlreadyExistsException e) {
            throw invalid("the form has '" + name + "' twice");
        }
    }

    private Job pack(Blobs blobs) throws Refusal, BadInput, IOException {
        if (jobFile == null) {
            throw invalid("the form has no field 'job', as in curl -F job=@job.yaml");
        }
        JobFile file = JobFile.readConfined(jobFile, overrides);
        file = replayScale == null ? file : file.replayed(replayScale);
        file.requireRunnable();
        List<Parcel> parcels = new ArrayList<>();
        Job job =
                file.packed(
                        (name, source) -> {
                            Parcel parcel = Parcel.of(name, source);
                            parcels.add(parcel);
                            return parcel.content();
                        });
        for (Parcel parcel : parcels) {
            for (Digest blob : parcel.blobs()) {
                try (InputStream bytes = parcel.open(blob)) {
                    blobs.put(blob, bytes);
                }
            }
        }
        return job;
    }

    private static String text(Part part) throws Refusal, IOException {
        if (part.getSize() > MAX_VALUE_BYTES) {
            throw invalid(
                    "the form's '"
                            + part.getName()
                            + "' is longer than "
                            + MAX_VALUE_BYTES
                            + " bytes");
        }
        try (InputStream bytes = part.getInputStream()) {
            return new String(bytes.readAllBytes(), UTF_8);
        }
    }

    private static Refusal invalid(String cause) {
        return new Refusal(Refusal.Kind.INVALID, cause);
    }
}
