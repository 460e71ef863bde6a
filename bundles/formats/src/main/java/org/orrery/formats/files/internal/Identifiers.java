package org.orrery.formats.files.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.orrery.formats.files.internal.syntax.Quoting.quote;

import java.util.regex.Pattern;
import org.orrery.api.model.Names;
import org.orrery.api.model.Node;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.internal.syntax.Field;
import org.orrery.protocol.mission.Mission;

/** Reads the names that users give to tasks, nodes, labels and variables. */
public final class Identifiers {
    private static final Pattern VARIABLE = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");
    private static final String RESERVED_PREFIX = "ORRERY_";

    private Identifiers() {}

    public static String task(Field field) throws BadInput {
        return name(field, "a task's id");
    }

    /** Settings hold lists of {@code node=value}, so a node's id has neither separator. */
    public static String node(Field field) throws BadInput {
        return name(field, "a node's id", ",", "=");
    }

    /** That of a node which is no annex. */
    public static String computer(Field field) throws BadInput {
        return name(field, "a node's id", ",", "=", String.valueOf(Node.AT));
    }

    /**
     * The name of a mission or of one of its parts, several of which go into the id of each run.
     */
    public static String ofMission(Field field, String what) throws BadInput {
        String name = name(field, what);
        if (name.getBytes(UTF_8).length > Mission.MAX_NAME_BYTES) {
            throw field.refusal(
                    quote(name)
                            + " cannot be "
                            + what
                            + ": it is longer than "
                            + Mission.MAX_NAME_BYTES
                            + " bytes");
        }
        return name;
    }

    public static String label(Field field) throws BadInput {
        return name(field, "a label", ",");
    }

    public static String mode(Field field) throws BadInput {
        return name(field, "a mode's name");
    }

    public static String deviceKind(Field field) throws BadInput {
        return name(field, "a kind of device", ",", "=");
    }

    /** The name of a parameter or of a variable in {@code env}. */
    public static String variable(Field field) throws BadInput {
        String name = field.text();
        if (!VARIABLE.matcher(name).matches()) {
            throw field.refusal(
                    quote(name)
                            + " cannot name an environment variable: use A-Z, a-z, digits and _, and do not start with a digit");
        }
        if (name.startsWith(RESERVED_PREFIX)) {
            throw field.refusal(
                    quote(name)
                            + " is reserved, like all names that start with "
                            + RESERVED_PREFIX);
        }
        return name;
    }

    private static String name(Field field, String what, String... separators) throws BadInput {
        String name = field.text();
        for (String separator : separators) {
            if (name.contains(separator)) {
                throw field.refusal(
                        quote(name) + " cannot be " + what + ": it holds '" + separator + "'");
            }
        }
        if (!Names.isValid(name)) {
            throw field.refusal(quote(name) + " cannot be " + what + ": " + Names.RULE);
        }
        return name;
    }
}
