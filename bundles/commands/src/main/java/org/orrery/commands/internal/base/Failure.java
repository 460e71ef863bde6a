package org.orrery.commands.internal.base;

import java.io.IOException;
import java.util.List;

/** Ends a command with a message and an exit status. */
public final class Failure extends IOException {
    public static final int FAILED = 1;
    public static final int BAD_INPUT = 2;
    static final int NO_CLUSTER = 3;

    private static final long serialVersionUID = 1L;

    private final int exitStatus;

    private Failure(int exitStatus, String message) {
        super(message);
        this.exitStatus = exitStatus;
    }

    /** The work was tried, and did not succeed. */
    public static Failure failed(String message) {
        return new Failure(FAILED, message);
    }

    /** The user has to change something. */
    public static Failure badInput(String message) {
        return new Failure(BAD_INPUT, message);
    }

    /** The user has named a node that is not one of these. */
    public static Failure noSuchNode(String id, List<String> ids) {
        return badInput("there is no node '" + id + "'; the nodes are " + String.join(", ", ids));
    }

    /** No cluster is in reach. */
    public static Failure noCluster(String message) {
        return new Failure(NO_CLUSTER, message);
    }

    /** Whether the same request could succeed once some node is back. */
    public boolean isOutOfReach() {
        return exitStatus == NO_CLUSTER;
    }

    /** Whether the user has to change something first. */
    public boolean isBadInput() {
        return exitStatus == BAD_INPUT;
    }

    public int exitStatus() {
        return exitStatus;
    }
}
