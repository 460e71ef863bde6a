package org.orrery.protocol.message;

import java.util.Optional;

/** Anything that crosses the message bus. */
public sealed interface Message
        permits AssignmentMap, Beacon, Briefing, Report, Handover, Notice, Will {
    /** The id of the node that it comes from. */
    String sender();

    /** The one node that it is for, unless it is for any that listens. */
    default Optional<String> addressee() {
        return Optional.empty();
    }
}
