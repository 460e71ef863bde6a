package org.orrery.formats.files.internal;

import static org.orrery.formats.files.internal.syntax.Quoting.quote;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.internal.syntax.Field;
import org.orrery.formats.files.internal.syntax.Limit;

/** Relative paths that stay inside the folder that they start from. */
public final class InnerPaths {
    private InnerPaths() {}

    /** The field as a path of any kind. */
    public static Path anyPath(Field field) throws BadInput {
        Limit.PATH.require(field.text().length(), "one path", field.place());
        try {
            return Path.of(field.text());
        } catch (InvalidPathException e) {
            throw field.refusal(quote(field.text()) + " cannot be a path here: " + e.getReason());
        }
    }

    /**
     * The field's path without {@code .}, {@code ..} or spare slashes, unless it names nothing
     * inside.
     */
    public static Optional<String> normalise(Field field) throws BadInput {
        Path path = anyPath(field).normalize();
        return path.isAbsolute() || path.startsWith("..") || path.toString().isEmpty()
                ? Optional.empty()
                : Optional.of(path.toString());
    }

    /** The outermost of {@code others} that {@code path} lies in. All are normalised. */
    public static Optional<String> enclosing(String path, Set<String> others) {
        for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
            String folder = path.substring(0, slash);
            if (others.contains(folder)) {
                return Optional.of(folder);
            }
        }
        return Optional.empty();
    }
}
