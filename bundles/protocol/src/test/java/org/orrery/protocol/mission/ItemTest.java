package org.orrery.protocol.mission;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.junit.Test;
import org.orrery.api.model.Digest;

public class ItemTest {
    @Test
    public void noPathLeadsOutside() {
        for (String path : List.of("..", "../a", "a/../../b", "/a", "", ".", "a/", "a//b", "a\0")) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> new Item(Serial.parse("s-1"), Digest.NONE, path, 0))
                    .withMessageEndingWith("stays inside its folder");
        }
    }
}
