package org.orrery.commands.internal.base;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.Test;

public class VariablesTest {
    @Test
    public void anEmptyVariableIsNotTheWorkingFolder() {
        assertThat(Variables.path(Map.of("HOME", ""), "HOME")).isEmpty();
        assertThat(Variables.path(Map.of("HOME", "/h"), "HOME")).contains(Path.of("/h"));
    }
}
