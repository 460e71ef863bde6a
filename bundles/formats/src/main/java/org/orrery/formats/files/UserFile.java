package org.orrery.formats.files;

import java.nio.file.Path;
import java.util.Map;
import org.orrery.formats.files.internal.Document;
import org.orrery.formats.files.internal.FileKind;

/** A valid file of any kind that users write. */
public sealed interface UserFile permits JobFile, NetworkFile {
    /**
     * Reads a file and tells its kind by its content.
     *
     * @param overrides values for a job's parameters, from {@code --set}
     */
    static UserFile read(Path file, Map<String, String> overrides) throws BadInput {
        Document document = Document.read(file);
        if (FileKind.of(document).orElse(FileKind.JOB) != FileKind.NETWORK) {
            return JobFile.of(document, overrides);
        }
        if (!overrides.isEmpty()) {
            throw document.start().refusal("a network file has no parameters for --set to change");
        }
        return NetworkFile.of(document);
    }
}
