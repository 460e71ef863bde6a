package org.orrery.api.message;

/** Anything that crosses the message bus. */
public sealed interface Message permits AssignmentMap, Report, Handover {}
