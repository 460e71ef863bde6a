package org.orrery.node.internal.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.Test;
import org.orrery.api.estimate.Forecaster;
import org.orrery.node.internal.guard.Plugin;

public class GuardedModelTest {
    /** An update removes a plug-in and adds it at once, and the second change interrupts. */
    @Test
    public void anInterruptedThreadStillFreesTheModelOfARemovedPlugin() throws IOException {
        FakeForecaster fake = new FakeForecaster(last -> last);
        Plugin<Forecaster> plugin = new Plugin<>("fake", 0, () -> fake);
        GuardedModel model = new GuardedModel(plugin);
        model.train(new double[] {1, 2}, 1);
        plugin.close();

        Thread.currentThread().interrupt();
        model.close();
        assertThat(Thread.interrupted()).isTrue();
        assertThat(fake.openModels).hasValue(0);
    }
}
