package org.orrery.engine.executor;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.orrery.api.adapter.Launch;
import org.orrery.api.model.Device;
import org.orrery.api.model.Digest;
import org.orrery.api.transport.MessageBus;
import org.orrery.api.transport.Peer;
import org.orrery.engine.membership.Office;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.history.Attempt;
import org.orrery.protocol.history.Fact;
import org.orrery.protocol.message.Message;
import org.orrery.protocol.mission.Item;
import org.orrery.protocol.mission.Outlet;
import org.orrery.protocol.mission.Reject;
import org.orrery.protocol.mission.Serial;

/** What the executor asks of its host, to be begun in the order given. */
public sealed interface ExecutorEffect {
    /**
     * Add facts to the journal.
     *
     * @param replaces whether they are all that the journal should hold
     * @param ticket if not 0, sync the journal afterwards and answer with this
     */
    record Journal(List<Fact> facts, boolean replaces, long ticket) implements ExecutorEffect {}

    /** Publish a message, with no promise that it arrives. */
    record Send(Message message, MessageBus.Reach reach) implements ExecutorEffect {}

    /** Move to the broker at this place in the cluster's list. */
    record UseBroker(int broker) implements ExecutorEffect {}

    /** End the mapper on this node if there is one, and start a new one if there is an office. */
    record ChangeOffice(@Nullable Office office) implements ExecutorEffect {}

    /**
     * Bring a cargo into the store from any of these peers, unless it is there, and answer. This
     * replaces any fetch of it that is under way.
     */
    record Fetch(Cargo cargo, List<Peer> peers) implements ExecutorEffect {}

    /** Give up a fetch. No answer is needed. */
    record CancelFetch(Cargo cargo) implements ExecutorEffect {}

    /**
     * Lay out a fresh folder and run a program in it. The host always answers with its end. It
     * tells of the launch too, if there is a timeout or an annex. What goes to an annex waits until
     * the journal has been written.
     *
     * @param devices those that it holds. A result counts only if they were sound throughout
     * @param bitstream for its FPGAs, if any
     */
    record Start(
            Attempt attempt,
            List<Mount> mounts,
            @Nullable Helping helping,
            Launch launch,
            List<Device> devices,
            @Nullable Bitstream bitstream)
            implements ExecutorEffect {}

    /**
     * Join the outputs of a gang's members, where the first to have a path wins, and answer with
     * the end of rank 0.
     */
    record Merge(String assignment, List<Digest> outputs) implements ExecutorEffect {}

    /** Store the next checkpoint that an attempt commits. Its last needs no leave. */
    record AllowCheckpoint(String assignment) implements ExecutorEffect {}

    /**
     * Set a free port aside for an assignment, unless it has one, and answer with that if there is
     * one.
     */
    record ClaimPort(String assignment) implements ExecutorEffect {}

    /** Let go of that port, so that a program can take it. */
    record ReleasePort(String assignment) implements ExecutorEffect {}

    /**
     * Take up these attempts of an earlier boot, and answer with the end of each. End whatever else
     * that boot left running. This comes once, before any {@link Start}.
     */
    record Resume(List<Attempt> attempts) implements ExecutorEffect {}

    /**
     * End an attempt's whole process tree.
     *
     * @param graceSeconds null for the node's own setting
     */
    record Stop(String assignment, @Nullable Double graceSeconds) implements ExecutorEffect {}

    /** Delete an attempt's work folder, once its end is in the journal. Its logs stay. */
    record Tidy(Attempt attempt) implements ExecutorEffect {}

    /** Answer with those of these assets that are not whole in the store. */
    record Audit(List<Asset> assets) implements ExecutorEffect {}

    /** Delete the blobs that are part of none of these, and the logs of all other jobs. */
    record Collect(Set<Digest> trees, Set<Digest> blobs, Set<String> jobs)
            implements ExecutorEffect {}

    /**
     * Keep just these inlets open. Each brings one lot at a time, and the next once that is
     * acknowledged.
     */
    record OpenInlets(List<Inlet> inlets) implements ExecutorEffect {}

    /** A lot is in the journal for good, so its files may be deleted where they came from. */
    record Acknowledge(Serial lot) implements ExecutorEffect {}

    /** Hand items that are in the store to an outlet, and answer. */
    record Deliver(Serial lot, Outlet outlet, List<Item> items) implements ExecutorEffect {}

    /** Copy an item to where users find it, if it is still in the store, before any later sweep. */
    record SetAside(String mission, Reject reject) implements ExecutorEffect {}

    /**
     * The items of a mission's run, each to be copied into a folder under its own file name.
     *
     * @param folder relative to where the program starts. It is made even if there are none
     * @param sources what has been fetched for them
     */
    record Helping(String folder, List<Item> items, List<Cargo.Files> sources) {}

    /**
     * Files to be copied into an attempt's folder.
     *
     * @param folder where they go, relative to where the program starts
     */
    record Mount(Cargo.Files files, String folder) {}

    /** A shipped bitstream, and its path from where the program starts. */
    record Bitstream(Digest id, String path) {}
}
