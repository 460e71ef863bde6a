package org.orrery.engine.mission;

import java.util.List;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Priority;
import org.orrery.protocol.history.Fact;
import org.orrery.protocol.history.MissionRecord;
import org.orrery.protocol.mission.Run;
import org.orrery.protocol.mission.Serial;

/** What the mission manager asks of the mapper, to be done in order and before its next step. */
public sealed interface MissionEffect {
    /** Add a lot or a logbook to the history. */
    record Note(Fact fact) implements MissionEffect {}

    /**
     * Accept a run as a job.
     *
     * @param lateSeconds for how long it has been due
     */
    record Begin(Run run, MissionRecord.Program program, Priority priority, double lateSeconds)
            implements MissionEffect {}

    /** Cancel a run's job. Its items are not lost by that. */
    record Cancel(Run run) implements MissionEffect {}

    /** Find out which files a run's results hold, and answer. */
    record ListResults(Run run, List<Digest> results) implements MissionEffect {}

    /** Nodes are about to drop a lot. */
    record Forget(Serial lot) implements MissionEffect {}
}
