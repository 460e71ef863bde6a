package org.orrery.engine.mission;

import java.util.List;
import org.orrery.api.model.Digest;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.mission.Run;

/** What the mission manager is told of the cluster, for one step. */
public interface Situation {
    /** The runs whose jobs are open, oldest first. */
    List<OpenRun> runs();

    /** Whether a node in reach has an asset. */
    boolean isInReach(Asset asset);

    /** The nodes in reach that have it. */
    List<String> holders(Asset asset);

    /** Whether it would outlast the loss of a node. */
    boolean isSafe(Asset asset);

    /** Whether every member has told all that it knows, so that no fact can still come to light. */
    boolean isComplete();

    /**
     * A run, and how far its job has got.
     *
     * @param definition that of its application's job when it began
     * @param ageSeconds since it was due
     * @param preemptions how often its tasks have been preempted
     */
    record OpenRun(Run run, Digest definition, double ageSeconds, int preemptions, Stage stage) {}

    /** How far a job has got. */
    sealed interface Stage {
        /** Its tasks wait or run. */
        record UnderWay() implements Stage {}

        /** Nothing of it runs, and it lacks something that is out of reach. */
        record Stuck() implements Stage {}

        /** It has failed, and all that did not depend on the failure has ended. */
        record Failed(String reason) implements Stage {}

        /** All its results exist. */
        record Succeeded(List<Digest> results, List<String> events) implements Stage {}
    }
}
