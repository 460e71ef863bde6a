package org.orrery.engine.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.Test;
import org.orrery.api.model.Digest;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.history.Fact;
import org.orrery.protocol.history.Holding;

public class EntriesTest {
    /** "Aa" and "BB" have one hash, so half of these keys collide. */
    private static Fact fact(int number) {
        String owner = (number % 2 == 0 ? "Aa" : "BB") + number / 2;
        return new Holding(Asset.output(owner, Digest.NONE), Holding.State.HELD);
    }

    @Test
    public void theyAgreeWithAnOrderedMapAsTheyGrowAndShrink() {
        SplittableRandom random = new SplittableRandom(1);
        Entries entries = new Entries();
        Map<String, Long> positions = new LinkedHashMap<>();
        for (int step = 0; step < 20_000; step++) {
            Fact fact = fact(random.nextInt(1_000));
            boolean isGrowing = step / 5_000 % 2 == 0;
            Entry known = entries.find(fact.key());
            assertThat(known == null ? null : known.position)
                    .isEqualTo(positions.remove(fact.key()));
            if (random.nextInt(100) >= (isGrowing ? 20 : 98)) {
                if (known == null) {
                    entries.add(fact.key(), fact);
                } else {
                    entries.moveToEnd(known);
                }
                positions.put(fact.key(), entries.end());
            } else if (known != null) {
                entries.drop(known);
            }
            if (step % 100 == 0) {
                long from = random.nextLong(entries.end() + 1);
                List<String> keys = new ArrayList<>();
                entries.after(from).forEach(entry -> keys.add(entry.fact.key()));
                assertThat(keys)
                        .isEqualTo(
                                positions.keySet().stream()
                                        .filter(key -> positions.get(key) > from)
                                        .toList());
                assertThat(entries.size()).isEqualTo(positions.size());
            }
        }
    }
}
