package org.orrery.kit;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.Test;
import org.orrery.api.estimate.LinkEstimator;
import org.orrery.api.estimate.Transfer;
import org.orrery.api.model.Link;

/** What nodes and their mapper rely on in a {@link LinkEstimator}. */
public abstract class LinkEstimatorContract extends Contract {
    /** A new estimator, whose sources can be read. */
    protected abstract LinkEstimator estimator() throws Exception;

    @Test
    public void itHasAName() throws Exception {
        assertNamed(estimator());
    }

    @Test
    public void itsMeasuresFitInAReport() throws Exception {
        for (Map<String, Double> measures :
                List.of(estimator().measure(List.of()), measures("n2"))) {
            assertTrue(
                    measures.size() + " measures", measures.size() <= LinkEstimator.MAX_MEASURES);
            measures.forEach(
                    (name, value) ->
                            assertTrue(
                                    name + " = " + value,
                                    name.length() <= LinkEstimator.MAX_NAME_LENGTH
                                            && Double.isFinite(value)));
        }
    }

    /** The mapper's instance has measured nothing of the other nodes itself. */
    @Test
    public void anotherInstanceMakesLinksOfThem() throws Exception {
        for (Link link : estimator().estimate(Map.of("n1", measures("n2"), "n2", measures("n1")))) {
            assertEquals(
                    link.toString(),
                    List.of("n1", "n2"),
                    Stream.of(link.one(), link.other()).sorted().toList());
        }
    }

    /** A node may have no such estimator, or another version of it. */
    @Test
    public void nodesThatSayNothingGetNoLinkAndStrangeMeasuresDoNoHarm() throws Exception {
        assertEquals(List.of(), estimator().estimate(Map.of()));
        estimator().estimate(Map.of("n1", Map.of(), "n2", Map.of("", 0.0, "new", -1.0)));
    }

    private Map<String, Double> measures(String peer) throws Exception {
        return estimator()
                .measure(
                        List.of(
                                new Transfer(peer, 0, 0, 9, true),
                                new Transfer(peer, 4 << 20, 2, 1, false)));
    }
}
