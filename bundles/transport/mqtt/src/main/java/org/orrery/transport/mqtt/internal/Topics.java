package org.orrery.transport.mqtt.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/**
 * Maps a cluster's topics to the broker's, under {@code orrery/CLUSTER/}.
 *
 * <p>Levels are percent-encoded, because MQTT reserves some characters and Paho cannot read any
 * from U+FDD0 up, some of which are letters that a node's id may hold.
 */
final class Topics {
    private static final String ANY = "+";
    private static final String ALL_BELOW = "/#";

    private final String prefix;

    Topics(String cluster) {
        this.prefix = "orrery/" + escape(cluster) + "/";
    }

    String brokerTopic(String topic) {
        return prefix + eachLevel(topic, Topics::escape);
    }

    String brokerFilter(String filter) {
        return prefix + eachLevel(filter, level -> level.equals(ANY) ? ANY : escape(level));
    }

    boolean isOfCluster(String brokerTopic) {
        return brokerTopic.startsWith(prefix);
    }

    /** The inverse of {@link #brokerTopic}. */
    String clusterTopic(String brokerTopic) {
        return URLDecoder.decode(brokerTopic.substring(prefix.length()), UTF_8);
    }

    static boolean matches(String filter, String topic) {
        String[] wanted = filter.split("/", -1);
        String[] levels = topic.split("/", -1);
        if (wanted.length != levels.length) {
            return false;
        }
        for (int i = 0; i < levels.length; i++) {
            if (!wanted[i].equals(ANY) && !wanted[i].equals(levels[i])) {
                return false;
            }
        }
        return true;
    }

    /**
     * As {@link #matches}, for a filter in MQTT's own syntax, whose last level may be {@code #}.
     */
    static boolean matchesOutside(String filter, String topic) {
        if (!filter.endsWith(ALL_BELOW)) {
            return matches(filter, topic);
        }
        String stem = filter.substring(0, filter.length() - ALL_BELOW.length());
        return matches(
                stem,
                Arrays.stream(topic.split("/", -1))
                        .limit(stem.split("/", -1).length)
                        .collect(joining("/")));
    }

    static String escape(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    private static String eachLevel(String topic, UnaryOperator<String> change) {
        return Arrays.stream(topic.split("/", -1)).map(change).collect(joining("/"));
    }
}
