package org.orrery.engine.membership;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.Test;

/**
 * What earns a sender patience, with a {@link Beat} at one end of a link and a pulse at the other.
 */
public class PulseTest {
    private static final Charter CHARTER = Charter.standard(List.of("n1"));

    /** A sender notices at its next step that a message is due. */
    private static final Duration USUAL_GAP = CHARTER.period().plusMillis(90);

    private long nowNanos;
    private final Beat beat = new Beat(CHARTER, nowNanos);
    private final Pulse pulse = new Pulse(CHARTER, beat.send(nowNanos), nowNanos);

    /** The next message goes after this gap, and is the first of so many that are lost. */
    private void hearAfter(Duration gap, int lost) {
        nowNanos += gap.toNanos();
        for (int each = 0; each < lost; each++) {
            beat.send(nowNanos);
            nowNanos += USUAL_GAP.toNanos();
        }
        pulse.heard(beat.send(nowNanos), nowNanos);
    }

    private Duration patience() {
        return Duration.ofNanos(pulse.lostNanos());
    }

    @Test
    public void aFreezeEarnsNoneHoweverManyMessagesAfterItAreLost() {
        for (int lost = 0; lost < 10; lost++) {
            hearAfter(CHARTER.lostAfter(), lost);
            assertThat(patience()).isEqualTo(CHARTER.lostAfter());
        }
    }

    @Test
    public void aLongOutageIsNotTakenForAFreeze() {
        hearAfter(USUAL_GAP, 1000);
        assertThat(patience()).isEqualTo(Duration.ofSeconds(12));
    }

    @Test
    public void anOldFreezeDoesNotExcuseTheLink() {
        hearAfter(Duration.ofMinutes(1), 0);
        hearAfter(USUAL_GAP, 1);
        assertThat(patience()).isEqualTo(Duration.ofMillis(8040));
    }

    @Test
    public void aStallThatWasPutUpWithIsAllowedFor() {
        hearAfter(Duration.ofSeconds(4), 0);
        assertThat(patience()).isEqualTo(Duration.ofMillis(10_500));
    }
}
