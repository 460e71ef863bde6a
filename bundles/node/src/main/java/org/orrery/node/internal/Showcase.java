package org.orrery.node.internal;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.orrery.api.adapter.Handle;
import org.orrery.api.model.Names;
import org.orrery.api.transport.Peer;
import org.orrery.node.internal.home.Home;
import org.orrery.node.internal.transfer.Peers;
import org.orrery.protocol.cluster.Control;
import org.orrery.protocol.cluster.JobView;
import org.orrery.protocol.cluster.Refusal;
import org.orrery.protocol.cluster.ResultFile;

/**
 * The files that users read through this node: its attempts' logs, and the results of ended jobs,
 * wherever those are.
 */
final class Showcase {
    private final Home home;
    private final Peers peers;

    Showcase(Home home, Peers peers) {
        this.home = home;
        this.peers = peers;
    }

    /** As {@link Control#log}. */
    InputStream log(String job, String assignment, Control.Log log, long offset)
            throws Refusal, IOException {
        if (!Names.isValid(job)
                || !Names.isValid(assignment)
                || !Files.isDirectory(home.folder().attempt(job, assignment).folder())) {
            throw new Refusal(
                    Refusal.Kind.UNKNOWN, home.node() + " has no attempt '" + assignment + "'");
        }
        Handle attempt = home.folder().attempt(job, assignment);
        try {
            SeekableByteChannel file =
                    Files.newByteChannel(
                            log == Control.Log.STDOUT ? attempt.stdout() : attempt.stderr());
            long size = file.size();
            return Channels.newInputStream(
                    file.position(
                            offset < 0 ? Math.max(0, size + offset) : Math.min(size, offset)));
        } catch (NoSuchFileException nothingWritten) {
            return InputStream.nullInputStream();
        }
    }

    List<ResultFile> results(JobView job, @Nullable String onlyOfTask) throws Refusal {
        if (!job.state().hasEnded()) {
            throw new Refusal(
                    Refusal.Kind.UNAVAILABLE, "job " + job.id() + " has not ended; ask again");
        }
        List<ResultFile> files = new ArrayList<>();
        for (JobView.Result result :
                job.results().stream()
                        .filter(each -> onlyOfTask == null || each.task().equals(onlyOfTask))
                        .toList()) {
            bring(
                            result.task(),
                            result.holders(),
                            source -> home.store().list(result.output().digest(), source))
                    .forEach(
                            file ->
                                    files.add(
                                            new ResultFile(
                                                    result.task(),
                                                    file.path(),
                                                    file.bytes(),
                                                    file.blob(),
                                                    result.output().digest())));
        }
        return files;
    }

    /**
     * The file goes through the store, so that none of it is handed out before all of it has been
     * checked.
     */
    InputStream open(ResultFile file, List<Peer> holders) throws Refusal {
        return bring(
                file.task(),
                holders,
                source -> {
                    home.store().fetchBlob(file.sha256(), source);
                    return home.open(file.sha256(), 0);
                });
    }

    private <T> T bring(String task, List<Peer> holders, Peers.Errand<T> errand) throws Refusal {
        try {
            return peers.ask(
                    holders.stream().filter(holder -> !holder.node().equals(home.node())).toList(),
                    errand);
        } catch (IOException e) {
            throw new Refusal(
                    Refusal.Kind.UNAVAILABLE,
                    "the result of " + task + " is out of reach: " + e.getMessage());
        }
    }
}
