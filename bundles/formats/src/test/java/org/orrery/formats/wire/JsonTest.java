package org.orrery.formats.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.Test;
import org.orrery.protocol.history.Fact;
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

    record Grown(String name, @Nullable String note, List<String> tags) {
        Grown {
            tags = tags == null ? List.of() : tags;
        }
    }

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

    @Test
    public void aFieldMayBeAbsentOnlyIfItIsNullableOrHasADefault() throws IOException {
        assertThat(read("{\"name\":\"a\"}", Grown.class))
                .isEqualTo(new Grown("a", null, List.of()));
        for (String json : List.of("{}", "{\"name\":null}")) {
            assertThatThrownBy(() -> read(json, Grown.class))
                    .isInstanceOf(Json.Malformed.class)
                    .hasMessage("the field 'name' is missing");
        }
    }

    @Test
    public void aFactThatLacksAPartIsRefused() {
        assertThatThrownBy(
                        () -> read("{\"scheduler\":{\"me\":\"heft\",\"version\":1}}", Fact.class))
                .isInstanceOf(Json.Malformed.class)
                .hasMessage("the field 'name' is missing");
    }

    private static <T> T read(String json, Class<T> type) throws IOException {
        return Json.read(new ByteArrayInputStream(json.getBytes(UTF_8)), type);
    }

    private static Stored read(String json) throws IOException {
        return Json.readVersioned("f.json", json.getBytes(UTF_8), 1, Stored.class);
    }
}
