package org.orrery.formats.files.kinds;

import java.nio.file.Path;
import java.util.Map;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.Origin;
import org.orrery.formats.files.internal.Document;
import org.orrery.formats.files.internal.FileKind;
import org.orrery.formats.files.internal.Transcript;

/**
 * Another tool's file, written out in Orrery's own format.
 *
 * @param tree its maps, lists, texts and numbers, as JSON has them
 */
public record Conversion(Origin origin, Object tree) {
    /** Converts a file, once it has passed every check that using it would make. */
    public static Conversion of(Path file) throws BadInput {
        Document document = Document.read(file);
        if (FileKind.of(document).orElse(FileKind.JOB) == FileKind.NETWORK) {
            NetworkFile.of(document);
        } else if (document.origin().isPresent()) {
            JobFile.of(document, Map.of());
        }
        Origin origin =
                document.origin()
                        .orElseThrow(
                                () ->
                                        document.start()
                                                .refusal(
                                                        "there is nothing to convert: this is not WfFormat, NetJSON, or Jupiter's configuration.txt or app_config.yaml"));
        return new Conversion(origin, Transcript.tree(document));
    }

    /** The same tree as YAML. */
    public String yaml() {
        return Transcript.yaml(tree);
    }
}
