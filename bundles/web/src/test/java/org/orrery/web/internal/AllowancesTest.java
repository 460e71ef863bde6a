package org.orrery.web.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.Test;
import org.orrery.api.host.Badge;
import org.orrery.api.host.Role;
import org.orrery.protocol.cluster.Refusal;

public class AllowancesTest {
    private static final Badge EAGER = new Badge("eager", Role.READER, 1);

    private long nowNanos = -5;
    private final Allowances allowances = new Allowances(10, () -> nowNanos);

    private int granted(Badge caller) {
        for (int count = 0; ; count++) {
            try {
                allowances.spend(caller);
            } catch (Refusal refusal) {
                assertThat(refusal)
                        .hasMessage(caller.name() + " makes more than 10 requests a second");
                return count;
            }
        }
    }

    @Test
    public void aBurstIsAllowedAndThenTheRateForEachCredentialApart() {
        assertThat(granted(EAGER)).isEqualTo(20);
        assertThat(granted(new Badge("other", Role.READER, 2))).isEqualTo(20);
        nowNanos += Duration.ofMillis(500).toNanos();
        assertThat(granted(EAGER)).isEqualTo(5);
        nowNanos += Duration.ofHours(1).toNanos();
        assertThat(granted(EAGER)).isEqualTo(20);
    }
}
