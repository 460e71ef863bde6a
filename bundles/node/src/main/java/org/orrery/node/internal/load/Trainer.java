package org.orrery.node.internal.load;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.orrery.api.estimate.Forecaster;
import org.orrery.api.model.Load;
import org.orrery.node.internal.guard.Plugin;
import org.orrery.node.internal.guard.PluginSet;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decides which forecaster learns from the node's history, and when. Its calls take as long as the
 * plug-in's do, and all but {@link #notices} are for one thread.
 */
final class Trainer {
    private static final Logger LOG = LoggerFactory.getLogger(Trainer.class);

    private static final int MAX_TERM_SECONDS = 1800;

    /** Faults in a row. Each may cost a thread that never returns. */
    private static final int MAX_FAULTS = 3;

    /**
     * What a model that has earned trust expects.
     *
     * @param second how many samples had been taken
     */
    record Forecast(Load expected, String forecaster, long second) {}

    private record Faults(int count, String latest) {}

    private final PluginSet<Forecaster> forecasters;
    private final Map<Plugin<Forecaster>, Faults> faults = new ConcurrentHashMap<>();
    private @Nullable LoadModels models;

    /** Whose term it is. After a fault it has no models for the rest of that term. */
    private @Nullable Plugin<Forecaster> chosen;

    private long termEndSecond;

    Trainer(PluginSet<Forecaster> forecasters) {
        this.forecasters = forecasters;
    }

    /**
     * Trains if that is due, and then forecasts. Gives up when its thread is interrupted.
     *
     * @param history a sample a second, oldest first
     * @param second how many samples have ever been taken
     */
    Optional<Forecast> forecast(List<Load> history, long second, int horizon) {
        Plugin<Forecaster> best = choose();
        if (best == null) {
            return Optional.empty();
        }
        try {
            if (second >= termEndSecond || (models != null && models.horizon() != horizon)) {
                train(best, history, second, horizon);
            }
            return models == null
                    ? Optional.empty()
                    : models.forecast(history).map(load -> new Forecast(load, best.name(), second));
        } catch (InterruptedIOException givenUp) {
            termEndSecond = 0;
        } catch (IOException e) {
            LOG.warn("A forecaster failed: {}", e.getMessage());
            faults.put(best, new Faults(faultsOf(best) + 1, String.valueOf(e.getMessage())));
        }
        discardModels();
        return Optional.empty();
    }

    /** A line for each installed forecaster that has failed, and not served a full term since. */
    List<String> notices() {
        return faults.values().stream().map(Trainer::notice).sorted().toList();
    }

    void discardModels() {
        try {
            closeModels();
        } catch (IOException e) {
            LOG.warn("A forecaster's model was not freed: {}", e.getMessage());
        }
    }

    /** Lets go of whatever belongs to another forecaster than the one that it returns. */
    private @Nullable Plugin<Forecaster> choose() {
        List<Plugin<Forecaster>> installed = forecasters.all();
        faults.keySet().retainAll(installed);
        Plugin<Forecaster> best =
                installed.stream()
                        .filter(each -> faultsOf(each) < MAX_FAULTS)
                        .findFirst()
                        .orElse(null);
        if (!Objects.equals(best, chosen)) {
            discardModels();
            chosen = best;
            termEndSecond = 0;
        }
        return best;
    }

    private void train(Plugin<Forecaster> forecaster, List<Load> history, long second, int horizon)
            throws IOException {
        if (models != null) {
            closeModels();
            faults.remove(forecaster);
        }
        if (history.size() < LoadModels.samplesNeeded(horizon)) {
            termEndSecond = 0;
            return;
        }
        // A young history soon has much more to teach, so it is learnt again once it has doubled.
        termEndSecond = second + Math.min(second, MAX_TERM_SECONDS);
        models = new LoadModels(forecaster, horizon);
        models.train(history);
    }

    private void closeModels() throws IOException {
        LoadModels old = models;
        models = null;
        if (old != null) {
            old.close();
        }
    }

    private int faultsOf(Plugin<Forecaster> forecaster) {
        Faults known = faults.get(forecaster);
        return known == null ? 0 : known.count();
    }

    private static String notice(Faults faults) {
        return "the forecaster "
                + faults.latest()
                + (faults.count() < MAX_FAULTS
                        ? "; it is tried again at its next training"
                        : "; after %s faults in a row it is left out until it is installed again"
                                .formatted(MAX_FAULTS));
    }
}
