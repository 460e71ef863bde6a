package org.orrery.commands.internal.job;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.orrery.api.model.Profile;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.FileFaults;
import org.orrery.formats.files.kinds.ProfileFile;
import org.orrery.formats.wire.Json;
import org.orrery.protocol.history.Lesson;
import org.orrery.security.PrivateFiles;

/**
 * Carries profiles from one run's own cluster to the next, in a file of the user's. A run is worth
 * more than they are, so trouble with that file is only noted.
 */
final class KeptProfiles {
    private final Path file;
    private final String job;
    private final Consumer<String> notes;

    /** Those of the jobs named {@code job}. */
    KeptProfiles(Path file, String job, Consumer<String> notes) {
        this.file = file;
        this.job = job;
        this.notes = notes;
    }

    /** What earlier runs have learnt. */
    List<Profile> recall() {
        try {
            return all().stream().filter(this::isOfJob).toList();
        } catch (BadInput e) {
            notes.accept(
                    "the profiles of earlier runs are not used; mend or delete " + e.getMessage());
            return List.of();
        }
    }

    /**
     * Puts these in place of the job's earlier ones. A file that cannot be read is left as it is.
     */
    void keep(List<Profile> learnt) {
        try {
            List<Profile> kept =
                    Stream.concat(learnt.stream(), all().stream().filter(each -> !isOfJob(each)))
                            .limit(Lesson.MAX_KEPT)
                            .toList();
            Files.createDirectories(file.toAbsolutePath().resolveSibling(""));
            // In one step, since another run may be reading it.
            PrivateFiles.write(file, Json.bytes(new ProfileFile(kept).contents()));
        } catch (BadInput e) {
            notes.accept("this run's profiles are not kept: " + e.getMessage());
        } catch (IOException e) {
            notes.accept("this run's profiles are not kept: " + FileFaults.cause(e));
        }
    }

    private List<Profile> all() throws BadInput {
        return Files.exists(file) ? ProfileFile.read(file).profiles() : List.of();
    }

    private boolean isOfJob(Profile profile) {
        return profile.kind().job().equals(job);
    }
}
