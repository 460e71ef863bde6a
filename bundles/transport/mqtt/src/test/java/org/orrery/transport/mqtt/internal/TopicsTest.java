package org.orrery.transport.mqtt.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.Test;

public class TopicsTest {
    private final Topics topics = new Topics("c1");

    @Test
    public void topicsLieUnderTheirCluster() {
        assertThat(topics.brokerTopic("report/n1")).isEqualTo("orrery/c1/report/n1");
        assertThat(topics.brokerFilter("report/+")).isEqualTo("orrery/c1/report/+");
    }

    @Test
    public void textStaysText() {
        String topic = "report/+/# %41 ｎ𠀀";

        assertThat(topics.brokerTopic(topic)).matches("[a-zA-Z0-9%/]+");
        assertThat(topics.clusterTopic(topics.brokerTopic(topic))).isEqualTo(topic);
        assertThat(topics.brokerFilter("#")).isEqualTo("orrery/c1/%23");
    }

    @Test
    public void aPlusStandsForExactlyOneLevel() {
        assertThat(Topics.matches("report/+", "report/n1")).isTrue();
        assertThat(Topics.matches("report/+", "report")).isFalse();
        assertThat(Topics.matches("report/+", "report/n1/more")).isFalse();
        assertThat(Topics.matches("report/+", "map/n1")).isFalse();
    }

    @Test
    public void anOutsideFilterMayEndInAWildcardForAllBelow() {
        assertThat(List.of("a/b", "a/b/c", "a/b/c/d"))
                .allMatch(topic -> Topics.matchesOutside("a/+/#", topic));
        assertThat(List.of("a", "b/b/c")).noneMatch(topic -> Topics.matchesOutside("a/+/#", topic));
    }
}
