package org.orrery.commands.internal.shell;

import java.util.List;
import org.orrery.commands.internal.base.Failure;
import org.orrery.formats.files.Suggestions;
import org.orrery.protocol.cluster.ClusterView;
import org.orrery.protocol.cluster.JobView;
import org.orrery.protocol.cluster.NodeView;
import org.orrery.protocol.cluster.TaskView;

/** Finds what a user has named, or says that it is not there. */
public final class Named {
    private Named() {}

    /** The node that a user has named. */
    public static NodeView node(ClusterView cluster, String id) throws Failure {
        List<String> ids = cluster.nodes().stream().map(NodeView::id).toList();
        if (!ids.contains(id)) {
            throw Failure.noSuchNode(id, ids);
        }
        return cluster.nodes().get(ids.indexOf(id));
    }

    /** The task that a user has named. */
    public static TaskView task(JobView job, String id) throws Failure {
        List<String> ids = job.tasks().stream().map(TaskView::id).toList();
        if (!ids.contains(id)) {
            throw Failure.badInput(
                    "job " + job.id() + " has no task '" + id + "'" + Suggestions.hint(id, ids));
        }
        return job.tasks().get(ids.indexOf(id));
    }
}
