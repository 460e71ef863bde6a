package org.orrery.formats.wire;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Content;
import org.orrery.api.model.Job;
import org.orrery.protocol.cluster.MissionView;
import org.orrery.protocol.cluster.Refusal;
import org.orrery.protocol.cluster.ResultFile;
import org.orrery.protocol.cluster.UpgradeView;
import org.orrery.protocol.mission.Mission;
import org.orrery.protocol.model.Upgrade;

/** The bodies of the HTTP API that are not views or job definitions. */
public final class ApiBodies {
    /** The header of every answer that gives the version of the node's roll. */
    public static final String ROLL_HEADER = "Orrery-Roll";

    /** The header of a redirect that gives all of the mapper's addresses, separated by spaces. */
    public static final String MAPPER_HEADER = "Orrery-Mapper";

    /**
     * The header of a redirect to a node that the request names: that node's id, and then its
     * addresses, separated by spaces.
     */
    public static final String NODE_HEADER = "Orrery-Node";

    private ApiBodies() {}

    /**
     * The body of {@code PUT /v1/roll}, and of its answer.
     *
     * @param urls those of a candidate that calls; otherwise none
     */
    public record Greeting(String roll, List<String> urls) {
        public Greeting {
            requireNonNull(roll, "roll");
            urls = List.copyOf(urls);
        }
    }

    /**
     * The body of every answer with a status of 400 or more.
     *
     * @param kind for programs
     * @param error for people
     */
    public record Failure(Kind kind, String error) {
        public Failure {
            requireNonNull(kind, "kind");
        }

        /** The kinds of {@link Refusal}, and those failures that only HTTP has. */
        public enum Kind {
            INVALID(400),
            FORBIDDEN(403),
            UNKNOWN(404),
            WRONG_METHOD(405),
            INCOMPLETE(409),
            /** Only {@code orrery ui} has this limit. */
            TOO_LARGE(413),
            TOO_MANY(429),
            FAILED(500),
            /** It is no success, since a client that looks only at the status would stop asking. */
            PENDING(503),
            UNAVAILABLE(503);

            private final int status;

            Kind(int status) {
                this.status = status;
            }

            /** That of a refusal. */
            public static Kind of(Refusal.Kind kind) {
                return switch (kind) {
                    case INVALID -> INVALID;
                    case FORBIDDEN -> FORBIDDEN;
                    case UNKNOWN -> UNKNOWN;
                    case INCOMPLETE -> INCOMPLETE;
                    case TOO_MANY -> TOO_MANY;
                    case PENDING -> PENDING;
                    case UNAVAILABLE -> UNAVAILABLE;
                };
            }

            /** The HTTP status that it is sent with. */
            public int status() {
                return status;
            }

            /** Whether the same request may succeed in a moment. */
            public boolean isPassing() {
                return this == TOO_MANY || this == PENDING || this == UNAVAILABLE;
            }
        }
    }

    /** The body of {@code PUT /v1/scheduler}. */
    public record SchedulerChoice(@Nullable String name) {}

    /**
     * The body of {@code PUT /v1/missions/NAME}.
     *
     * @param jobs by application
     */
    public record MissionStart(Mission mission, Map<String, Job> jobs) {
        public MissionStart {
            requireNonNull(mission, "mission");
            jobs = Map.copyOf(jobs);
        }
    }

    /** The body of the answer to {@code GET /v1/missions}. */
    public record Missions(List<MissionView> missions) {
        public Missions {
            missions = List.copyOf(missions);
        }
    }

    /** The body of {@code PUT /v1/upgrades/ID}, whose parts are those of an {@link Upgrade}. */
    public record UpgradeOrder(
            String name,
            @Nullable Content file,
            @Nullable String undoes,
            @Nullable List<String> nodes) {
        public UpgradeOrder {
            requireNonNull(name, "name");
            nodes = nodes == null ? null : List.copyOf(nodes);
        }
    }

    /** The body of the answer to {@code GET /v1/upgrades}. */
    public record Upgrades(List<UpgradeView> upgrades) {
        public Upgrades {
            upgrades = List.copyOf(upgrades);
        }
    }

    /** The body of the answer to {@code GET /v1/jobs/ID/results}. */
    public record Results(List<ResultFile> files) {
        public Results {
            files = List.copyOf(files);
        }
    }
}
