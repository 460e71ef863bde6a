package org.orrery.formats.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.Test;

public class SuggestionsTest {
    private static final List<String> KEYS =
            List.of("id", "run", "retries", "seconds", "secondsOn", "timeout");

    @Test
    public void findsTheClosestName() {
        Map.of(
                        "rnu",
                        "run",
                        "ID",
                        "id",
                        "retry",
                        "retries",
                        "secondson",
                        "secondsOn",
                        "secnds",
                        "seconds",
                        "time",
                        "timeout")
                .forEach(
                        (typed, meant) ->
                                assertThat(Suggestions.hint(typed, KEYS))
                                        .isEqualTo("; did you mean '" + meant + "'?"));
    }

    @Test
    public void staysSilentWhenNothingIsClose() {
        assertThat(Suggestions.hint("command", KEYS)).isEmpty();
        assertThat(Suggestions.hint("", KEYS)).isEmpty();
        assertThat(Suggestions.hint("a", List.of("b"))).isEmpty();
        assertThat(Suggestions.hint("run", List.of())).isEmpty();
    }

    @Test
    public void breaksTiesWhateverTheOrder() {
        assertThat(Suggestions.hint("n3", List.of("n2", "n1"))).contains("'n1'");
        assertThat(Suggestions.hint("n3", List.of("n1", "n2"))).contains("'n1'");
    }
}
