package org.orrery.api.estimate;

import java.util.List;
import org.orrery.api.model.Cores;
import org.orrery.api.model.Footprint;
import org.orrery.api.model.Job;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Node;
import org.orrery.api.model.Outlook;
import org.orrery.api.model.Profile;
import org.orrery.api.model.Task;

/**
 * A run that a task might have on a node.
 *
 * @param alone what it would take if it had the node to itself, by the profiles or, if there are
 *     none, by the job's guess, with a thread for each slot that never sleeps
 * @param profiles those of this task, on any node
 * @param load the work there that is not Orrery's
 * @param companions how many other tasks are likely to run there meanwhile
 */
public record Prospect(
        Job job,
        Task task,
        Mode mode,
        Node node,
        Footprint alone,
        List<Profile> profiles,
        Cores cores,
        Outlook load,
        double companions) {}
