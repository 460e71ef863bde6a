package org.orrery.node.internal.load;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleUnaryOperator;
import org.orrery.api.estimate.Forecaster;

/** Answers by a rule of the last value, and records what is asked of it. */
final class FakeForecaster implements Forecaster {
    record Lesson(int samples, int horizon) {}

    final List<Lesson> lessons = new CopyOnWriteArrayList<>();
    final AtomicInteger openModels = new AtomicInteger();

    /** Gains a permit whenever a training starts to hang. */
    final Semaphore hung = new Semaphore(0);

    volatile DoubleUnaryOperator rule;
    volatile boolean hangs;

    FakeForecaster(DoubleUnaryOperator rule) {
        this.rule = rule;
    }

    @Override
    public Model train(List<double[]> series, int horizon) throws InterruptedException {
        lessons.add(new Lesson(series.get(0).length, horizon));
        if (hangs) {
            hung.release();
            new Semaphore(0).acquire();
        }
        openModels.incrementAndGet();
        return new Model() {
            @Override
            public int lookback() {
                return 1;
            }

            @Override
            public double[] forecast(List<double[]> pasts) {
                return pasts.stream().mapToDouble(past -> past[0]).map(rule).toArray();
            }

            @Override
            public void close() {
                openModels.decrementAndGet();
            }
        };
    }
}
