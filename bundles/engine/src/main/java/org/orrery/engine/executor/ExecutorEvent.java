package org.orrery.engine.executor;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Content;
import org.orrery.api.model.Job;
import org.orrery.engine.membership.Charter;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.history.Lot;
import org.orrery.protocol.message.Message;
import org.orrery.protocol.mission.Serial;
import org.orrery.protocol.model.Offer;
import org.orrery.protocol.model.Outcome;
import org.orrery.protocol.model.Vitals;

/** What the host tells the executor. */
public sealed interface ExecutorEvent {
    /** The message bus has gained a connection, or lost its last. */
    record ConnectionChanged(boolean connected) implements ExecutorEvent {}

    /** The cluster has other candidates, or has shut a node out. */
    record CharterChanged(Charter charter) implements ExecutorEvent {}

    /** The node's settings, plug-ins or health changed. */
    record OfferChanged(Offer offer) implements ExecutorEvent {}

    /** The node's monitor has taken a reading. */
    record Measured(Vitals vitals) implements ExecutorEvent {}

    /** A message arrived, from another node or this one. It may be old. */
    record Received(Message message) implements ExecutorEvent {}

    /** All that was journalled up to the entry with this ticket would outlast a power cut. */
    record Synced(long ticket) implements ExecutorEvent {}

    /** A job's definition has been fetched and read. */
    record DefinitionFetched(Cargo.Definition cargo, Job job) implements ExecutorEvent {}

    /**
     * Files are in the store, whole and checked.
     *
     * @param bytesFrom how much had to come from each other node
     */
    record Fetched(Cargo cargo, Map<String, Long> bytesFrom) implements ExecutorEvent {}

    /** A cargo is not all in the store, and no peer could supply it. */
    record FetchFailed(Cargo cargo, String reason) implements ExecutorEvent {}

    /** A blob that somebody asked for was damaged or missing. */
    record StoreInDoubt() implements ExecutorEvent {}

    /** The answer to an audit. */
    record Missing(List<Asset> assets) implements ExecutorEvent {}

    /**
     * An attempt's folder is laid out and its program has started. Its timeout counts from here.
     */
    record Launched(String assignment) implements ExecutorEvent {}

    /** An attempt waits in an annex's queue until it is launched, for the first time or again. */
    record Queued(String assignment, String reason) implements ExecutorEvent {}

    /** What an attempt has committed to its checkpoint is in the store. */
    record Checkpointed(String assignment, Content content) implements ExecutorEvent {}

    /** An assignment's program can listen at this {@code host:port}. */
    record PortClaimed(String assignment, String address) implements ExecutorEvent {}

    /** Items have come through an inlet, and their files have been synced to the store. */
    record Arrived(Lot lot) implements ExecutorEvent {}

    /** An inlet does not work as it should, or with no reason, does again. */
    record InletTroubled(String inlet, @Nullable String reason) implements ExecutorEvent {}

    /** All of a lot has been delivered, and would outlast a power cut there. */
    record HandedOver(Serial lot) implements ExecutorEvent {}

    /** Some of a lot has not. */
    record DeliveryFailed(Serial lot, String reason) implements ExecutorEvent {}

    /** Nothing of an attempt runs any more, and its output, if it has one, is in the store. */
    record Ended(String assignment, Outcome outcome) implements ExecutorEvent {}
}
