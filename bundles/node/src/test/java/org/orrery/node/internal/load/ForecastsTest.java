package org.orrery.node.internal.load;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.DoubleSupplier;
import java.util.function.DoubleUnaryOperator;
import org.junit.After;
import org.junit.Test;
import org.orrery.api.estimate.Forecaster;
import org.orrery.api.model.Load;
import org.orrery.api.model.Outlook;
import org.orrery.node.internal.guard.Plugin;
import org.orrery.node.internal.guard.PluginSet;
import org.orrery.node.internal.load.FakeForecaster.Lesson;

public class ForecastsTest {
    /** When a window of 120 s is first forecast. */
    private static final int FIRST_TRAINING = 410;

    private final PluginSet<Forecaster> forecasters = new PluginSet<>("forecaster");
    private final ExecutorService thread = Executors.newSingleThreadExecutor();
    private final Random random = new Random(1);
    private volatile int windowSeconds = 120;
    private final Forecasts forecasts = new Forecasts(forecasters, () -> windowSeconds, thread);

    @After
    public void close() {
        forecasts.close();
    }

    @Test
    public void withNoForecasterTheRecentLoadGoesOn() {
        assertThat(forecasts.outlook()).isEqualTo(Outlook.IDLE);
        Load load = new Load(0.5, 3);
        for (int second = 0; second < 10; second++) {
            forecasts.add(load);
        }
        assertThat(forecasts.outlook()).isEqualTo(new Outlook(load, load, null));
    }

    @Test
    public void theLoadOfANodesOwnStartIsShownButNotExpectedToLast() {
        pass(2, () -> 1);

        assertThat(forecasts.outlook().now().utilisation()).isEqualTo(1);
        assertThat(forecasts.outlook().expected()).isEqualTo(Load.NONE);
    }

    @Test
    public void jitterIsSmoothedAndNotTakenForChanges() {
        pass(60, () -> 0.3 + 0.4 * random.nextDouble());
        double error = 0;
        for (int second = 0; second < 200; second++) {
            pass(1, () -> 0.3 + 0.4 * random.nextDouble());
            error += Math.abs(expected() - 0.5) / 200;
        }
        assertThat(error).as("a single sample is off by 0.1").isLessThan(0.06);
    }

    @Test
    public void aChangeShowsFromItsSecondSampleAndABlipNeverWithNoModel() {
        pass(10, () -> 0);
        requireChangesButNoBlipsToShow(0);
    }

    @Test
    public void soItIsUnderATrustedModelThatIgnoresChanges() {
        install("deaf", 0, last -> 0.25);
        pass(FIRST_TRAINING, () -> 0.25);
        assertThat(forecasts.outlook().forecaster()).isEqualTo("deaf");
        requireChangesButNoBlipsToShow(0.25);
    }

    @Test
    public void andUnderOneThatFollowsBlips() {
        install("jumpy", 0, last -> last);
        pass(FIRST_TRAINING + 9, () -> 0.25);
        assertThat(forecasts.outlook().forecaster()).isEqualTo("jumpy");
        requireChangesButNoBlipsToShow(0.25);
    }

    @Test
    public void oneMoreThreadShowsThoughItIsASmallShareOfManyCores() {
        pass(60, () -> 0);
        forecasts.add(new Load(1 / 64.0, 1));
        forecasts.add(new Load(1 / 64.0, 1));
        assertThat(forecasts.outlook().expected().runQueue()).isCloseTo(1 / 3.0, within(1e-9));
    }

    @Test
    public void aBurstOfTwoSecondsIsNeverExpectedToLastInFull() {
        pass(60, () -> 0);
        List<Double> expected = new ArrayList<>();
        for (double load : List.of(0.75, 0.75, 0.0, 0.0)) {
            pass(1, () -> load);
            expected.add(expected());
        }

        assertThat(expected).containsExactly(0.0, 0.25, 0.5, 0.0);
    }

    @Test
    public void aHugeBlipDoesNotHideTheNextChange() {
        pass(60, () -> 0);
        forecasts.add(new Load(1, 500));
        pass(5, () -> 0);
        forecasts.add(new Load(1 / 64.0, 1));
        forecasts.add(new Load(1 / 64.0, 1));
        assertThat(forecasts.outlook().expected().runQueue()).isCloseTo(1 / 3.0, within(1e-9));
    }

    @Test
    public void aModelIsTrustedOnlyWhileItDoesNoWorseThanTheLastValue() {
        install("fixed", 0, last -> 0.5);
        pass(FIRST_TRAINING, () -> 0.4 + 0.2 * random.nextDouble());
        assertThat(forecasts.outlook().expected()).isEqualTo(new Load(0.5, 0.5));
        assertThat(forecasts.outlook().forecaster()).isEqualTo("fixed");

        // Too near the forecast to overrule it, but now the last value is better.
        pass(300, () -> 0.55);
        assertThat(forecasts.outlook().forecaster()).isNull();
        assertThat(expected()).isCloseTo(0.55, within(1e-9));
        assertThat(forecasts.notices()).isEmpty();
    }

    @Test
    public void aForecastIsClampedToWhatCanBe() {
        install("gloomy", 0, last -> last > 1 ? last : 1.05);
        for (int second = 0; second < FIRST_TRAINING; second++) {
            add(new Load(1, 4));
        }
        assertThat(forecasts.outlook().expected()).isEqualTo(new Load(1, 4));
        assertThat(forecasts.outlook().forecaster()).isEqualTo("gloomy");
    }

    @Test
    public void trainingIsRareLeavesOutTheTrialsAndHasABoundedHistory() {
        FakeForecaster fake = install("fake", 0, last -> last);
        pass(7200, () -> 0);
        assertThat(fake.lessons)
                .extracting(Lesson::samples)
                .containsExactly(
                        185, 185, 595, 595, 1415, 1415, 3055, 3055, 3375, 3375, 3375, 3375);
        assertThat(fake.openModels).hasValue(2);
    }

    @Test
    public void anotherWindowIsLearntAtOnce() {
        FakeForecaster fake = install("fake", 0, last -> last);
        pass(FIRST_TRAINING, () -> 0);
        windowSeconds = 30;
        pass(10, () -> 0);
        assertThat(fake.lessons).extracting(Lesson::horizon).containsExactly(120, 120, 30, 30);
    }

    @Test
    public void theHighestRankedServesAndTheModelsOfOneThatLeavesAreFreed() throws Exception {
        FakeForecaster light = install("light", -1, last -> last);
        pass(FIRST_TRAINING, () -> 0);
        FakeForecaster heavy = install("heavy", 0, last -> last);
        assertThat(forecasts.outlook().forecaster()).isEqualTo("heavy");
        assertThat(light.openModels).hasValue(0);

        remove("heavy");
        assertThat(forecasts.outlook().forecaster()).isEqualTo("light");
        assertThat(heavy.openModels).hasValue(0);

        forecasts.close();
        assertThat(thread.awaitTermination(1, MINUTES)).isTrue();
        assertThat(light.openModels).hasValue(0);
    }

    @Test
    public void oneThatKeepsFailingIsReportedAndGivesWayToTheNext() {
        install("light", -1, last -> last);
        FakeForecaster odd = install("odd", 0, last -> Double.NaN);
        pass(FIRST_TRAINING, () -> 0.5);
        assertThat(forecasts.outlook().forecaster()).isNull();
        assertThat(expected()).isEqualTo(0.5);
        assertThat(forecasts.notices())
                .singleElement()
                .asString()
                .startsWith("the forecaster odd did not give a number for each forecast");

        odd.rule =
                last -> {
                    throw new StackOverflowError();
                };
        pass(3600, () -> 0.5);
        assertThat(odd.lessons).hasSize(6);
        assertThat(odd.openModels).hasValue(0);
        assertThat(forecasts.outlook().forecaster()).isEqualTo("light");
        assertThat(forecasts.notices().get(0)).contains("odd threw", "left out");

        remove("odd");
        assertThat(forecasts.notices()).isEmpty();
    }

    @Test
    public void aFaultIsForgottenAfterAFullTermWithoutOne() {
        FakeForecaster fake = install("fake", 0, last -> Double.POSITIVE_INFINITY);
        pass(FIRST_TRAINING, () -> 0);
        assertThat(forecasts.notices()).hasSize(1);
        fake.rule = last -> last;
        pass(3 * FIRST_TRAINING, () -> 0);
        assertThat(forecasts.notices()).isEmpty();
        assertThat(forecasts.outlook().forecaster()).isEqualTo("fake");
    }

    @Test
    public void whileOneHangsItsForecastLapsesAndItCanBeReplaced() throws InterruptedException {
        FakeForecaster stuck = install("stuck", 0, last -> last);
        pass(2 * FIRST_TRAINING - 1, () -> 0);
        stuck.hangs = true;
        forecasts.add(Load.NONE);
        assertThat(stuck.hung.tryAcquire(1, MINUTES)).isTrue();
        assertThat(forecasts.outlook().forecaster()).isEqualTo("stuck");
        for (int second = 0; second < 30; second++) {
            forecasts.add(Load.NONE);
        }
        assertThat(forecasts.outlook()).isEqualTo(Outlook.IDLE);

        install("better", 1, last -> last);
        assertThat(forecasts.outlook().forecaster()).isEqualTo("better");
        assertThat(forecasts.notices()).as("being interrupted is no fault").isEmpty();
    }

    private void requireChangesButNoBlipsToShow(double usual) {
        pass(1, () -> 1);
        for (int second = 0; second < 15; second++) {
            assertThat(expected()).isEqualTo(usual);
            pass(1, () -> usual);
        }
        for (double level : List.of(1.0, usual)) {
            pass(2, () -> level);
            for (int step = 1; level > usual && step < 3; step++) {
                assertThat(expected()).isCloseTo(usual + (level - usual) * step / 3, within(1e-9));
                pass(1, () -> level);
            }
            for (int second = 0; second < 15; second++) {
                assertThat(forecasts.outlook().expected()).isEqualTo(new Load(level, level));
                pass(1, () -> level);
            }
        }
    }

    private double expected() {
        return forecasts.outlook().expected().utilisation();
    }

    private FakeForecaster install(String name, int ranking, DoubleUnaryOperator rule) {
        FakeForecaster fake = new FakeForecaster(rule);
        forecasters.add(name, new Plugin<>(name, ranking, () -> fake));
        settle();
        return fake;
    }

    private void remove(String name) {
        forecasters.remove(name);
        settle();
    }

    /** Lets seconds pass on a node of one core, whose run queue equals its utilisation. */
    private void pass(int seconds, DoubleSupplier load) {
        for (int second = 0; second < seconds; second++) {
            double value = load.getAsDouble();
            add(new Load(value, value));
        }
    }

    private void add(Load load) {
        forecasts.add(load);
        settle();
    }

    /** Returns once the background work that has been asked for is done. */
    private void settle() {
        CompletableFuture.runAsync(() -> {}, thread).orTimeout(1, MINUTES).join();
    }
}
