package org.orrery.api.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.regex.Pattern;

/** The rule for ids of tasks, nodes and jobs, which become folder names, topics and URL paths. */
public final class Names {
    /** The rule, in words for an error message. */
    public static final String RULE =
            "use up to 200 bytes of letters, digits and . _ - : @ = , and start with a letter, a"
                    + " digit or _";

    private static final int MAX_BYTES = 200;
    private static final Pattern ID =
            Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{M}\\p{N}._:@=,-]*");

    private Names() {}

    /** Whether {@code id} follows the {@linkplain #RULE rule}. */
    public static boolean isValid(String id) {
        return id.getBytes(UTF_8).length <= MAX_BYTES && ID.matcher(id).matches();
    }

    /** Returns {@code id}, or throws {@link IllegalArgumentException} if it breaks the rule. */
    public static String require(String id) {
        if (!isValid(id)) {
            throw new IllegalArgumentException("'" + id + "' cannot be an id: " + RULE);
        }
        return id;
    }
}
