package org.orrery.commands.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.Test;

public class OpenConsoleTest {
    @Test
    public void wordsThatTheShellHasParsedReachKarafWhole() {
        assertThat(
                        OpenConsole.ofKaraf(
                                List.of(
                                        "config:property-set",
                                        "-p",
                                        "a.b",
                                        "/my share",
                                        "",
                                        "it's$5",
                                        "|",
                                        "cat")))
                .containsExactly(
                        "config:property-set",
                        "-p",
                        "a.b",
                        "'/my share'",
                        "''",
                        "'it'\\''s$5'",
                        "|",
                        "cat");
        assertThat(OpenConsole.ofKaraf(List.of("feature:list -i")))
                .containsExactly("feature:list -i");
    }
}
