package org.orrery.api.host;

import java.util.List;
import java.util.Locale;

/** What a credential is for. */
public enum Role {
    /** A node that can also be the mapper. */
    CANDIDATE,
    /** A node that runs tasks, and speaks only for itself. */
    WORKER,
    /** A user who submits jobs and changes settings. */
    OPERATOR,
    /** A user who only looks. */
    READER,
    /** A program that uses the brokers' topics outside the cluster, as missions do. */
    SENSOR,
    /** An external broker. */
    BROKER;

    /** Whether its holder is one of the cluster's nodes. */
    public boolean isNode() {
        return this == CANDIDATE || this == WORKER;
    }

    /** Whether its holder may see jobs, their logs and their results. */
    public boolean isUser() {
        return this == OPERATOR || this == READER;
    }

    /** Whether its holder may hear the cluster's own messages. */
    public boolean hearsCluster() {
        return isNode() || isUser();
    }

    /** Whether its holder may publish on topics that are not the cluster's. */
    public boolean publishesOutside() {
        return isNode() || this == OPERATOR || this == SENSOR;
    }

    /**
     * The cluster's topics that its holder may publish on, each less a last level, which is the
     * holder's own name. A {@code +} stands for any one level.
     */
    public List<String> topics() {
        return switch (this) {
            case CANDIDATE ->
                    List.of(
                            "report",
                            "handover/+",
                            "letter/+",
                            "will",
                            "notice",
                            "map",
                            "beacon",
                            "briefing/+",
                            "jobs");
            case WORKER -> List.of("report", "handover/+", "letter/+", "will", "notice");
            default -> List.of();
        };
    }

    /** Whether the holder of a name may publish on one of those topics, given level by level. */
    public boolean mayPublish(String name, List<String> levels) {
        int last = levels.size() - 1;
        return (last == 1 || last == 2)
                && levels.get(last).equals(name)
                && topics().contains(levels.get(0) + (last == 2 ? "/+" : ""));
    }

    /** As users write it. */
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
