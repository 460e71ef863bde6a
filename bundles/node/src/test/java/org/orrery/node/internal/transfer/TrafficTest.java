package org.orrery.node.internal.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.junit.Test;
import org.orrery.api.estimate.Transfer;

public class TrafficTest {
    private long nowNanos;
    private final Traffic traffic = new Traffic(() -> nowNanos);

    private OutputStream flow() {
        return traffic.timed("n2", false, OutputStream.nullOutputStream());
    }

    /** A kilobyte comes every 10 ms, for each flow in turn. */
    private void trickle(int kilobytes, OutputStream... flows) throws IOException {
        for (int count = 0; count < kilobytes; count++) {
            nowNanos += 10_000_000;
            flows[count % flows.length].write(new byte[1_000]);
        }
    }

    private List<Long> rates() {
        return traffic.transfers().stream()
                .map(each -> Math.round(each.bytes() / each.seconds()))
                .toList();
    }

    @Test
    public void neitherTheWaitForTheFirstByteNorTheFirstBurstCounts() throws IOException {
        try (OutputStream flow = flow()) {
            nowNanos += 3_000_000_000L;
            flow.write(new byte[8_000]);
            flow.write(new byte[64_000]);
            trickle(100, flow);
        }

        assertThat(rates()).containsExactly(100_000L);
    }

    @Test
    public void transfersThatShareALinkAreTimedTogether() throws IOException {
        try (OutputStream one = flow();
                OutputStream other = flow()) {
            trickle(200, one, other);
        }

        assertThat(rates()).containsExactly(100_000L);
    }

    @Test
    public void aLongTransferCountsBeforeItEndsAndItsTailNeverAlone() throws IOException {
        try (OutputStream flow = flow()) {
            trickle(411, flow);
            assertThat(rates()).containsExactly(100_000L);
            assertThat(traffic.idleSeconds("n2")).isZero();

            nowNanos += 1_000_000_000;
            flow.write(new byte[200_000]);
        }

        assertThat(rates()).containsExactly(120_000L);
    }

    @Test
    public void manySmallFilesAddUpWithoutThePausesBetween() throws IOException {
        for (int file = 0; file < 3; file++) {
            try (OutputStream flow = flow()) {
                trickle(3, flow);
            }
            nowNanos += 1_000_000_000;
        }

        assertThat(traffic.transfers()).containsExactly(new Transfer("n2", 6_000, 0.06, 1, false));
        assertThat(traffic.idleSeconds("n2")).isInfinite();
    }

    @Test
    public void whatAnAbandonedTransportWritesIsNotTimed() throws IOException {
        OutputStream flow = flow();
        flow.close();
        trickle(900, flow);

        assertThat(traffic.transfers()).isEmpty();
    }
}
