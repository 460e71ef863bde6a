package org.orrery.formats.files.kinds;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.Origin;
import org.orrery.formats.files.internal.Document;
import org.orrery.formats.files.internal.FileKind;
import org.orrery.formats.files.internal.ProfileReader;

/** A valid file of any kind that users write. */
public sealed interface UserFile permits JobFile, MissionFile, NetworkFile, ProfileFile {
    /**
     * Reads a file and tells its kind by its content.
     *
     * @param overrides values for the parameters of a job or a mission, from {@code --set}
     */
    static UserFile read(Path file, Map<String, String> overrides) throws BadInput {
        Document document = Document.read(file);
        FileKind kind = FileKind.of(document).orElse(FileKind.JOB);
        if (kind == FileKind.MISSION) {
            return MissionFile.of(document, overrides);
        }
        if (kind == FileKind.JOB) {
            return JobFile.of(document, overrides);
        }
        if (!overrides.isEmpty()) {
            throw document.start()
                    .refusal("a " + kind.word() + " file has no parameters for --set to change");
        }
        return kind == FileKind.NETWORK
                ? NetworkFile.of(document)
                : new ProfileFile(ProfileReader.read(document));
    }

    /** Empty for a file in Orrery's own format. */
    default Optional<Origin> origin() {
        return Optional.empty();
    }
}
