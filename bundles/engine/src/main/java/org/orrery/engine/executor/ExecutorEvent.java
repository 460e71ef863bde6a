package org.orrery.engine.executor;

import org.orrery.api.message.AssignmentMap;
import org.orrery.api.message.Handover;
import org.orrery.api.message.Offer;
import org.orrery.api.model.Job;
import org.orrery.api.model.Outcome;

/** What the host tells the executor. */
public sealed interface ExecutorEvent {
    /** The message bus has a connection, for the first time or again. */
    record Connected() implements ExecutorEvent {}

    /** The node's settings or plug-ins changed. */
    record OfferChanged(Offer offer) implements ExecutorEvent {}

    /** A map arrived; it may be old. */
    record MapReceived(AssignmentMap map) implements ExecutorEvent {}

    /** Another node has outputs for this one. */
    record HandoverReceived(Handover handover) implements ExecutorEvent {}

    /** A job's definition has been fetched and read. */
    record DefinitionFetched(Cargo.Definition cargo, Job job) implements ExecutorEvent {}

    /** Files are in the store, whole and checked. */
    record FilesFetched(Cargo.Files cargo) implements ExecutorEvent {}

    /** No peer could supply a cargo. */
    record FetchFailed(Cargo cargo, String reason) implements ExecutorEvent {}

    /**
     * An attempt's folder is laid out and its program has started. Its timeout counts from here.
     */
    record Launched(String assignment) implements ExecutorEvent {}

    /** Nothing of an attempt runs any more, and its output, if it has one, is in the store. */
    record Ended(String assignment, Outcome outcome) implements ExecutorEvent {}
}
