package org.orrery.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.junit.Test;

public class RegardlessTest {
    @Test
    public void aFailureCostsNothingBehindItAndIsStillThrown() {
        List<Integer> taken = new ArrayList<>();

        assertThatThrownBy(
                        () ->
                                Regardless.forEach(
                                        List.of("1", "first", "2", "second"),
                                        each -> taken.add(Integer.valueOf(each))))
                .hasMessageContaining("first");
        assertThat(taken).containsExactly(1, 2);
    }
}
