package org.orrery.kit;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.Test;
import org.orrery.api.estimate.DurationEstimator;
import org.orrery.api.estimate.Prospect;
import org.orrery.api.model.Cores;
import org.orrery.api.model.Footprint;
import org.orrery.api.model.Job;
import org.orrery.api.model.Load;
import org.orrery.api.model.Node;
import org.orrery.api.model.Outlook;
import org.orrery.api.model.Profile;
import org.orrery.api.model.Task;

/** What a mapper relies on in a {@link DurationEstimator}. */
public abstract class DurationEstimatorContract extends Contract {
    /** The estimator to be tested. */
    protected abstract DurationEstimator estimator();

    @Test
    public void itHasAName() {
        assertNamed(estimator());
    }

    @Test
    public void anAnswerIsATimeEvenForAnEmptyTaskOrACrowdedNode() {
        DurationEstimator estimator = estimator();
        for (Prospect prospect : prospects()) {
            double seconds = estimator.seconds(prospect).orElse(0);
            assertTrue(seconds + " s for " + prospect, seconds >= 0 && Double.isFinite(seconds));
        }
    }

    @Test
    public void theSameQuestionGetsTheSameAnswer() {
        DurationEstimator estimator = estimator();
        assertEquals(
                prospects().stream().map(estimator::seconds).toList(),
                prospects().stream().map(estimator::seconds).toList());
    }

    private static List<Prospect> prospects() {
        Task task = Samples.task("t", List.of(), List.of());
        Job job = Samples.job(List.of(task));
        Node node = Samples.network(new Random(0)).nodes().get(0);
        List<Prospect> prospects = new ArrayList<>();
        for (Footprint alone :
                List.of(
                        new Footprint(0, 0, 0, 0, 1, 0, 0),
                        new Footprint(0, 10, 0, 0, 1, 0, 0),
                        new Footprint(1L << 40, 1e6, 1e6, 8e6, 8, 1L << 33, 1))) {
            Profile profile =
                    new Profile(
                            new Profile.Kind(job.name(), task.id(), 0, ""),
                            node.id(),
                            1,
                            2,
                            1,
                            List.of(alone));
            for (Cores cores : List.of(Cores.plain(0.25), new Cores(64, 0.1, 2.0))) {
                for (Load load : List.of(Load.NONE, new Load(1, 500))) {
                    for (List<Profile> profiles : List.of(List.<Profile>of(), List.of(profile))) {
                        prospects.add(
                                new Prospect(
                                        job,
                                        task,
                                        task.modes().get(0),
                                        node,
                                        alone,
                                        profiles,
                                        cores,
                                        new Outlook(load, load, null),
                                        profiles.size()));
                    }
                }
            }
        }
        return prospects;
    }
}
