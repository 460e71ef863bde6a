package org.orrery.protocol.mission;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Task;

/**
 * One file on its way through a mission.
 *
 * @param tree the stored tree that holds it, at {@code path}
 */
public record Item(Serial id, Digest tree, String path, long bytes) {
    /** What most file systems allow a name. */
    private static final int MAX_NAME_BYTES = 255;

    /** A longer ending is part of the name, such as the id of the item that it was made from. */
    private static final Pattern EXTENSION =
            Pattern.compile("(?<=.)\\.[^.@]{1,16}$", Pattern.DOTALL);

    public Item {
        requireNonNull(id, "id");
        requireNonNull(tree, "tree");
        Task.requireInnerPath(requireNonNull(path, "path"));
    }

    /**
     * The name under which programs and users find it: its own, with {@code @} and its id before
     * the extension. A result that is named after its input so carries the ids of both.
     */
    public String fileName() {
        String name = path.substring(path.lastIndexOf('/') + 1);
        Matcher extension = EXTENSION.matcher(name);
        int stemEnd = extension.find() ? extension.start() : name.length();
        String ending = "@" + id + name.substring(stemEnd);
        while ((name.substring(0, stemEnd) + ending).getBytes(UTF_8).length > MAX_NAME_BYTES) {
            stemEnd = name.offsetByCodePoints(stemEnd, -1);
        }
        return name.substring(0, stemEnd) + ending;
    }
}
