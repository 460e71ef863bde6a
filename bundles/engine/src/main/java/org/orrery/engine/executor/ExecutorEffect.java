package org.orrery.engine.executor;

import java.util.List;
import org.orrery.api.adapter.Launch;
import org.orrery.api.message.Message;
import org.orrery.api.transport.Peer;

/** What the executor asks of its host, to be begun in the order given. */
public sealed interface ExecutorEffect {
    /** Publish a message, with no promise that it arrives. */
    record Send(Message message) implements ExecutorEffect {}

    /** Bring a cargo into the store from any of these peers, unless it is there, and answer. */
    record Fetch(Cargo cargo, List<Peer> peers) implements ExecutorEffect {}

    /** Give up a fetch. No answer is needed. */
    record CancelFetch(Cargo cargo) implements ExecutorEffect {}

    /** Lay out a fresh folder and run a program in it. The host always answers with its end. */
    record Start(String assignment, List<Mount> mounts, Launch launch) implements ExecutorEffect {}

    /** End an attempt's whole process tree. */
    record Stop(String assignment) implements ExecutorEffect {}

    /**
     * Files to be copied into an attempt's folder.
     *
     * @param folder where they go, relative to where the program starts
     */
    record Mount(Cargo.Files files, String folder) {}
}
