package org.orrery.node.internal.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.Test;

public class PluginTest {
    private static final Duration BRIEFLY = Duration.ofMillis(50);

    @Test
    public void itIsActivatedOnceAndOnlyWhenCalled() throws IOException {
        AtomicInteger activations = new AtomicInteger();
        try (Plugin<Integer> plugin = new Plugin<>("p", 0, activations::incrementAndGet)) {
            assertThat(activations).hasValue(0);
            plugin.run(Plugin.PROMPTLY, service -> {});
            assertThat(plugin.<Integer>call(Plugin.UNTIL_DONE, service -> service)).isEqualTo(1);
        }
    }

    @Test
    public void itsOwnIoErrorsPassAndAnyOtherIsAFault() {
        try (Plugin<String> plugin = new Plugin<>("p", 0, () -> "service")) {
            assertThatThrownBy(
                            () ->
                                    plugin.run(
                                            Plugin.PROMPTLY,
                                            service -> {
                                                throw new IOException("no route");
                                            }))
                    .isExactlyInstanceOf(IOException.class)
                    .hasMessage("no route");
            assertThatThrownBy(
                            () ->
                                    plugin.run(
                                            Plugin.PROMPTLY,
                                            service -> {
                                                throw new NoClassDefFoundError("Gone");
                                            }))
                    .isInstanceOf(PluginFault.class)
                    .hasMessage("p threw java.lang.NoClassDefFoundError: Gone");
        }
    }

    @Test
    public void theCallerWalksAwayFromAnActivationThatHangs() {
        CompletableFuture<String> never = new CompletableFuture<>();
        try (Plugin<String> plugin = new Plugin<>("p", 0, never::join)) {
            assertThatThrownBy(() -> plugin.run(BRIEFLY, service -> {}))
                    .hasMessage("p did not answer within 0.05 s");
        } finally {
            never.complete("late");
        }
    }

    @Test
    public void oneThatIsRemovedOrCannotBeActivatedSaysSo() {
        Plugin<String> plugin = new Plugin<>("p", 0, () -> null);
        assertThatThrownBy(() -> plugin.run(Plugin.PROMPTLY, service -> {}))
                .hasMessage("p could not be activated");
        plugin.close();
        assertThatThrownBy(() -> plugin.run(Plugin.PROMPTLY, service -> {}))
                .hasMessage("p has been removed");
    }
}
