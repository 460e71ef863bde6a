package org.orrery.formats.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.Test;
import org.orrery.protocol.model.UnknownFormat;

public class JsonTest {
    record Early(String name, int count) {}

    record Late(
            List<String> tags,
            int count,
            Map<String, Integer> sizes,
            double share,
            boolean flag,
            Early inner,
            String name) {}

    record Stored(int format, List<String> names) {}

    @Test
    public void fieldsThatAreAddedOrMovedLeaveTheCanonicalFormAlone() {
        assertThat(Json.canonical(new Late(List.of(), 3, Map.of(), 0, false, null, "a")))
                .isEqualTo(Json.canonical(new Early("a", 3)))
                .asString(UTF_8)
                .isEqualTo("{\"count\":3,\"name\":\"a\"}");
    }

    @Test
    public void allThatSaysSomethingIsInIt() {
        assertThat(
                        Json.canonical(
                                new Late(
                                        List.of(""),
                                        0,
                                        Map.of("k", 0),
                                        0.5,
                                        true,
                                        new Early("", 0),
                                        "")))
                .asString(UTF_8)
                .isEqualTo(
                        "{\"flag\":true,\"inner\":{},\"share\":0.5,\"sizes\":{\"k\":0},\"tags\":[\"\"]}");
    }

    @Test
    public void aLaterFormatIsToldFromDamageWhateverItHolds() throws IOException {
        assertThat(read("{\"format\":1,\"names\":[\"a\"]}").names()).containsExactly("a");
        assertThatThrownBy(() -> read("{\"names\":{\"a\":1},\"format\":2}"))
                .isInstanceOf(UnknownFormat.class)
                .hasMessage(
                        "f.json is from a later version of Orrery, and is left as it is: it has the format '2', and this version knows '1'");
        assertThatThrownBy(() -> read("{\"names\":{\"a\":1},\"format\":1}"))
                .isInstanceOf(Json.Malformed.class);
    }

    private static Stored read(String json) throws IOException {
        return Json.readVersioned("f.json", json.getBytes(UTF_8), 1, Stored.class);
    }
}
