package org.orrery.estimator.bilstm.internal;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * Descends the gradient in rounds, and keeps the weights that did best on the validation examples.
 */
final class Training {
    private static final int BATCH = 64;
    private static final int MIN_ROUND_STEPS = 50;
    private static final int MAX_ROUND_STEPS = 250;
    private static final int MAX_ROUNDS = 20;
    private static final int MAX_ROUNDS_WITHOUT_GAIN = 5;
    private static final int MAX_VALIDATION_EXAMPLES = 12_000;

    /** Only a starved machine gets this far, and it makes do with the rounds that it has had. */
    private static final Duration MAX_TIME = Duration.ofSeconds(100);

    private final Network network;
    private final Encoding encoding;
    private final Random random;

    Training(Network network, Encoding encoding, Random random) {
        this.network = network;
        this.encoding = encoding;
        this.random = random;
    }

    /** The best weights. They predict no change unless something was found that does better. */
    float[] fit(Examples examples) throws InterruptedException {
        long beganNanos = System.nanoTime();
        float[] best = Weights.initial(random);
        if (examples.training().isEmpty() || examples.validation().isEmpty()) {
            return best;
        }
        List<Batch> validation = sample(examples.validation());
        double leastError = squaredError(best, validation);
        Adam.State state = Adam.State.startingAt(best);
        int bestRound = 0;
        for (int round = 1;
                round <= Math.min(MAX_ROUNDS, bestRound + MAX_ROUNDS_WITHOUT_GAIN);
                round++) {
            if (leastError == 0 || System.nanoTime() - beganNanos > MAX_TIME.toNanos()) {
                break;
            }
            state = round(state, examples.training());
            double error = squaredError(state.average(), validation);
            if (error < leastError) {
                leastError = error;
                best = state.average();
                bestRound = round;
            }
        }
        return best;
    }

    private Adam.State round(Adam.State from, List<Example> examples) throws InterruptedException {
        int steps = Math.max(MIN_ROUND_STEPS, Math.min(MAX_ROUND_STEPS, examples.size() / BATCH));
        Adam.State state = from;
        for (int step = 0; step < steps; step++) {
            stopIfInterrupted();
            state = network.learn(state, encoding.encode(draw(examples)));
        }
        return state;
    }

    private List<Example> draw(List<Example> examples) {
        return random.ints(BATCH, 0, examples.size()).mapToObj(examples::get).toList();
    }

    private List<Batch> sample(List<Example> examples) {
        List<Example> shuffled = new ArrayList<>(examples);
        Collections.shuffle(shuffled, random);
        int count = Math.min(MAX_VALIDATION_EXAMPLES, shuffled.size());
        List<Batch> batches = new ArrayList<>();
        for (int from = 0; from < count; from += BATCH) {
            batches.add(encoding.encode(shuffled.subList(from, Math.min(count, from + BATCH))));
        }
        return batches;
    }

    private double squaredError(float[] weights, List<Batch> batches) throws InterruptedException {
        double sum = 0;
        for (Batch batch : batches) {
            stopIfInterrupted();
            sum += network.loss(weights, batch) * batch.changes().length;
        }
        return sum;
    }

    private static void stopIfInterrupted() throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
    }
}
