package org.orrery.web.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import org.junit.Test;

/** A transfer through a socket whose buffer drains at a link's rate, in virtual time. */
public class WindowTest {
    private static final double QUEUE_SECONDS = 2;

    private double nowSeconds;
    private double bufferedBytes;
    private int bufferBytes = 16 << 10;
    private final Window window =
            new Window(
                    bufferBytes,
                    QUEUE_SECONDS,
                    () -> (long) (nowSeconds * 1e9),
                    bytes -> bufferBytes = bytes);

    /** Writes for some time, and returns the most that was in flight in the second half of it. */
    private double send(double seconds, double bytesPerSecond) throws IOException {
        double most = 0;
        for (double endSeconds = nowSeconds + seconds; nowSeconds < endSeconds; ) {
            int count = Math.min(128 << 10, window.bytes());
            nowSeconds += Math.max(0, bufferedBytes + count - bufferBytes) / bytesPerSecond;
            bufferedBytes = Math.min(bufferBytes, bufferedBytes + count);
            window.passed(count);
            most = endSeconds - nowSeconds < seconds / 2 ? Math.max(most, bufferedBytes) : 0;
        }
        return most;
    }

    @Test
    public void theFirstWindowHoldsSeveralPacketsOfItsLink() throws IOException {
        InetAddress own = InetAddress.getByAddress(new byte[] {10, 0, 0, 1});
        InetAddress other = InetAddress.getByAddress(new byte[] {10, 0, 0, 2});
        InetAddress alias = InetAddress.getByAddress(new byte[] {127, 0, 0, 2});

        assertThat(Window.firstBytes(own, other)).isBetween(3 * 1500, 16 * 1500);
        assertThat(Window.firstBytes(own, own)).isGreaterThan(3 * 65536);
        assertThat(Window.firstBytes(InetAddress.getLoopbackAddress(), alias))
                .isGreaterThan(3 * 65536);
    }

    @Test
    public void itQueuesAboutItsTimeAtAnyRateAndFollowsAChange() throws IOException {
        for (double rate : new double[] {32_000, 1_000_000, 8_000, 100_000}) {
            assertThat(send(2_000, rate) / rate)
                    .as("at %s", rate)
                    .isBetween(QUEUE_SECONDS / 2, 2 * QUEUE_SECONDS);
        }
    }

    @Test
    public void aFastLinkIsSoonNotHeldBack() throws IOException {
        send(0.5, 1e8);

        assertThat(window.bytes()).isEqualTo(Window.MOST_BYTES);
    }
}
