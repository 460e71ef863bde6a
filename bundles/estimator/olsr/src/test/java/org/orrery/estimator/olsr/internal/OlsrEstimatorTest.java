package org.orrery.estimator.olsr.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.Before;
import org.junit.Test;
import org.orrery.api.model.Link;
import org.orrery.kit.LinkEstimatorContract;
import org.osgi.util.converter.Converters;

/** From the settings and the tools' output to the links. */
public class OlsrEstimatorTest extends LinkEstimatorContract {

    private final Map<String, Object> settings = new HashMap<>();
    private Path topology;
    private Path survey;

    @Before
    public void setUpANode() throws IOException {
        topology = Files.writeString(folders.newFile().toPath(), Samples.OLSRD2);
        survey = Files.writeString(folders.newFile().toPath(), Samples.survey(4_000, 1_000));
        settings.put("topologyFile", topology.toString());
        settings.put("surveyCommand", "cat '" + survey + "'");
        settings.put("commandTimeoutSeconds", 300);
        settings.put("capacityBytesPerSecond", 1_000);
    }

    @Test
    public void aNodeReportsTheRouterThatItAskedAndItsRadio() throws Exception {
        assertThat(measure(estimator()))
                .isEqualTo(
                        Map.of(
                                "@id_10.0.0.1", 1.0,
                                "@id_fd00::1", 1.0,
                                "idle", 0.75,
                                "capacity", 1_000.0));
    }

    @Test
    public void nodesAreJoinedThroughAttachedNetworksAndEitherAddressFamily() throws Exception {
        OlsrEstimator mapper = estimator();
        Map<String, Double> n1 = measure(mapper);
        Files.writeString(survey, Samples.survey(4_000, 2_000));
        settings.put("address", "192.168.3.20");
        Map<String, Double> n3 = measure(estimator());
        settings.put("address", "fd00::a");
        settings.put("carrierSenseNodes", 5);
        Map<String, Double> n4 = measure(estimator());

        assertThat(mapper.estimate(Map.of("n1", n1, "n3", n3, "n4", n4)))
                .containsExactly(new Link("n1", "n3", 250), new Link("n1", "n4", 100));
    }

    @Test
    public void aReportOfNonsenseCountsAsNoSurvey() throws Exception {
        OlsrEstimator mapper = estimator();
        var odd = Map.of("@id_fd00::a", 1.0, "idle", Double.NaN, "capacity", 5.0);

        assertThat(mapper.estimate(Map.of("n1", measure(mapper), "n4", odd, "n5", Map.of())))
                .containsExactly(new Link("n1", "n4", 750));
    }

    @Test
    public void aTopologyIsKeptForAFewMeasuresAndDroppedWhileItCannotBeRead() throws Exception {
        OlsrEstimator mapper = estimator();
        var measures = Map.of("n1", measure(mapper), "n4", Map.of("@id_fd00::a", 1.0));
        Files.writeString(topology, "");
        for (int look = 1; look < Lookout.LOOKS_PER_TOPOLOGY; look++) {
            measure(mapper);
        }
        assertThat(mapper.estimate(measures)).hasSize(1);

        assertRefused(mapper, topology + ": it is empty");
        assertThat(mapper.estimate(measures)).isEmpty();

        Files.writeString(topology, Samples.OLSRD2);
        measure(mapper);
        assertThat(mapper.estimate(measures)).hasSize(1);
    }

    @Test
    public void aMapperWhoseOwnSurveyFailsStillEstimatesForOthers() throws Exception {
        var measures = Map.of("n1", measure(estimator()), "n4", Map.of("@id_fd00::a", 1.0));
        Files.writeString(survey, Samples.survey(0, 0));
        OlsrEstimator mapper = estimator();

        assertRefused(mapper, survey + "'`: the channel in use has an active time of 0 ms");
        assertThat(mapper.estimate(measures)).hasSize(1);
    }

    @Test
    public void newSettingsTakeEffectAtOnce() throws Exception {
        OlsrEstimator estimator = estimator();
        measure(estimator);
        settings.put("surveyCommand", "");
        settings.put("address", "10.0.0.2");

        estimator.configure(settings());

        assertThat(measure(estimator)).isEqualTo(Map.of("@id_10.0.0.2", 1.0));
    }

    @Test
    public void aSettingThatIsWrongOrMissingIsNamed() throws Exception {
        settings.put("capacityBytesPerSecond", 0);
        assertRefused(estimator(), "capacityBytesPerSecond in org.orrery.estimator.olsr.cfg");

        settings.put("address", "172.16.0.1");
        assertRefused(estimator(), topology + ": no router has the address 172.16.0.1");

        settings.put("address", "192.168.9.9");
        Files.writeString(topology, Samples.OLSRD2.replace("192.168.3.0/24", "192.168.0.0/16"));
        assertRefused(estimator(), "the routers [id_10.0.0.1, id_10.0.0.3] all serve 192.168.9.9");

        settings.remove("address");
        Files.writeString(topology, Samples.graph("a b 1"));
        assertRefused(estimator(), "there is no router_id; set address");

        settings.clear();
        assertRefused(estimator(), "set topologyCommand or topologyFile");
    }

    @Override
    protected OlsrEstimator estimator() {
        return new OlsrEstimator(settings());
    }

    private OlsrSettings settings() {
        return Converters.standardConverter().convert(Map.copyOf(settings)).to(OlsrSettings.class);
    }

    private static Map<String, Double> measure(OlsrEstimator estimator) throws Exception {
        return estimator.measure(List.of());
    }

    private static void assertRefused(OlsrEstimator estimator, String message) {
        assertThatIOException().isThrownBy(() -> measure(estimator)).withMessageContaining(message);
    }
}
