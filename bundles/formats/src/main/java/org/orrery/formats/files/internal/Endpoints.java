package org.orrery.formats.files.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.orrery.formats.files.internal.syntax.Quoting.quote;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.internal.syntax.Field;
import org.orrery.formats.files.internal.syntax.Place;

/** Reads the folders, topics and nodes by which items enter and leave a mission. */
public final class Endpoints {
    private static final int MAX_TOPIC_BYTES = 65_535;

    /** MQTT's wildcards stand for whole levels, and {@code #} for the last. */
    private static final Pattern LEVEL = Pattern.compile("\\+|[^+#]*");

    /** A client that is sent one of these drops its connection. */
    private static final Pattern UNSENDABLE = Pattern.compile("[\\p{Cc}\\x{FDD0}-\\x{10FFFF}]");

    private final Path missionFolder;
    private final Parameters parameters;
    private final Scope scope;
    private final Map<String, Place> nodePlaces = new HashMap<>();

    public Endpoints(Path missionFolder, Parameters parameters) {
        this.missionFolder = missionFolder;
        this.parameters = parameters;
        this.scope = new Scope(parameters.values(), null);
    }

    public Map<String, Place> nodePlaces() {
        return nodePlaces;
    }

    public String node(Field field) throws BadInput {
        String node = Identifiers.node(scope.fill(field));
        nodePlaces.putIfAbsent(node, field.place());
        return node;
    }

    /**
     * A relative path starts from the mission's file or, if it starts with a value from {@code
     * --set}, from the working folder.
     */
    public String folder(Field field) throws BadInput {
        Field filled = scope.fill(field);
        if (filled.text().isBlank() || filled.text().startsWith("~")) {
            throw filled.mustBe("the path of a folder, with no '~'");
        }
        boolean isSet =
                Scope.soleReference(field.text().split("/", 2)[0])
                        .filter(parameters::isOverridden)
                        .isPresent();
        Path path = InnerPaths.anyPath(filled);
        return (isSet ? path.toAbsolutePath() : missionFolder.resolve(path)).normalize().toString();
    }

    /** A folder whose files are to be taken away, which had better not be the mission's own. */
    public String watched(Field field) throws BadInput {
        String folder = folder(field);
        if (Path.of(folder).equals(missionFolder.normalize())) {
            throw field.refusal(
                    "items are taken out of a watched folder, and this one holds the mission's own file");
        }
        return folder;
    }

    /** A topic to listen to. */
    public String filter(Field field) throws BadInput {
        String filter = plain(field);
        if (!Stream.of(filter.replaceFirst("/#$", "").split("/", -1))
                .allMatch(level -> LEVEL.matcher(level).matches())) {
            throw field.refusal(
                    quote(filter)
                            + " is no topic filter: '+' stands for a whole level, and '#' for all after the last '/'");
        }
        if (filter.startsWith("+")) {
            throw field.refusal(
                    quote(filter)
                            + " starts with a wildcard, and so could match the cluster's own messages");
        }
        return filter;
    }

    /** A topic to publish on. */
    public String topic(Field field) throws BadInput {
        String topic = plain(field);
        if (topic.contains("+") || topic.contains("#") || topic.startsWith("$")) {
            throw field.refusal(
                    "items cannot be delivered to "
                            + quote(topic)
                            + ": a topic has no '+' or '#', and does not start with '$'");
        }
        return topic;
    }

    private String plain(Field field) throws BadInput {
        Field filled = scope.fill(field);
        String topic = filled.text();
        if (topic.isEmpty()
                || topic.getBytes(UTF_8).length > MAX_TOPIC_BYTES
                || UNSENDABLE.matcher(topic).find()) {
            throw filled.mustBe("an MQTT topic of plain characters, as in data/camera");
        }
        if ((topic + "/").startsWith("orrery/")) {
            throw field.refusal(
                    "'orrery' and the topics under it are those of clusters themselves");
        }
        return topic;
    }
}
