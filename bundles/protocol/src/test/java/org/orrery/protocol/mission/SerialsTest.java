package org.orrery.protocol.mission;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.Test;
import org.orrery.api.model.Digest;

public class SerialsTest {
    @Test
    public void rangesBehaveAsTheSetsThatTheyStandFor() {
        SplittableRandom random = new SplittableRandom(1);
        for (int round = 0; round < 2_000; round++) {
            Set<Serial> one = some(random);
            Set<Serial> other = some(random);
            Serials ours = Serials.of(one.stream());
            Serials theirs = Serials.of(other.stream());

            assertThat(ours.stream()).containsExactlyElementsOf(one);
            assertThat(ours.size()).isEqualTo(one.size());
            assertThat(ours.meets(theirs)).isEqualTo(!Collections.disjoint(one, other));
            assertThat(other).allMatch(serial -> ours.contains(serial) == one.contains(serial));
            assertThat(ours.plus(theirs))
                    .isEqualTo(Serials.of(Stream.concat(one.stream(), other.stream())));
            assertThat(ours.minus(theirs))
                    .isEqualTo(Serials.of(one.stream().filter(serial -> !other.contains(serial))));
        }
    }

    @Test
    public void anItemsNameCarriesItsIdAndStillFitsAFileSystem() {
        Map<String, String> names =
                Map.of(
                        "a.jpg",
                        "a@s-7.jpg",
                        "deep/a.b.c",
                        "a.b@s-7.c",
                        ".rc",
                        ".rc@s-7",
                        "plain",
                        "plain@s-7",
                        "a@t-1.pgm",
                        "a@t-1@s-7.pgm",
                        "v1.2@t-1",
                        "v1.2@t-1@s-7",
                        "é".repeat(127),
                        "é".repeat(125) + "@s-7");

        names.forEach(
                (path, expected) ->
                        assertThat(new Item(Serial.parse("s-7"), Digest.NONE, path, 0).fileName())
                                .isEqualTo(expected));
    }

    private static Set<Serial> some(SplittableRandom random) {
        return Stream.generate(
                        () -> new Serial(random.nextBoolean() ? "a" : "b", 1 + random.nextInt(12)))
                .limit(random.nextInt(20))
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
