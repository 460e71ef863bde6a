package org.orrery.web.internal;

import java.io.IOException;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.orrery.api.host.Role;
import org.orrery.protocol.cluster.Refusal;

/**
 * One operation of the API.
 *
 * @param operation its method and its path, as OpenAPI writes them: {@code GET /v1/jobs/{id}}
 */
record Route(Predicate<Role> isFor, String operation, Pattern path, Handler handler) {
    private static final Pattern PARAMETER = Pattern.compile("\\{(\\w+)}");

    /** Any other parameter is one name. */
    private static final Map<String, String> FORMS =
            Map.of(
                    "digest",
                    "[0-9a-f]{64}",
                    "round",
                    "\\d{1,9}",
                    "stream",
                    "stdout|stderr",
                    "ending",
                    "stop|discard",
                    "path",
                    ".*");

    Route(Predicate<Role> isFor, String operation, Handler handler) {
        this(isFor, operation, compile(operation.split(" ", 2)[1]), handler);
    }

    String method() {
        return operation.split(" ", 2)[0];
    }

    private static Pattern compile(String path) {
        return Pattern.compile(
                PARAMETER
                        .matcher(path.replace(".", "\\."))
                        .replaceAll(
                                parameter ->
                                        Matcher.quoteReplacement(
                                                "("
                                                        + FORMS.getOrDefault(
                                                                parameter.group(1), "[^/]+")
                                                        + ")")),
                Pattern.DOTALL);
    }

    /** Answers a request, whose parameters are the groups of {@code path}. */
    interface Handler {
        void handle(Matcher path, Exchange exchange) throws Refusal, IOException;
    }
}
