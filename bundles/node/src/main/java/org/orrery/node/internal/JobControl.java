package org.orrery.node.internal;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Job;
import org.orrery.api.model.Names;
import org.orrery.engine.mapper.Admission;
import org.orrery.engine.mapper.MapperEvent;
import org.orrery.engine.mapper.Views;
import org.orrery.formats.wire.ArchiveCodec;
import org.orrery.formats.wire.JobCodec;
import org.orrery.node.internal.home.Home;
import org.orrery.node.internal.home.Readings;
import org.orrery.node.internal.transfer.Peers;
import org.orrery.protocol.cluster.JobState;
import org.orrery.protocol.cluster.JobSummary;
import org.orrery.protocol.cluster.JobView;
import org.orrery.protocol.cluster.Refusal;
import org.orrery.protocol.cluster.Refusal.Kind;
import org.orrery.protocol.history.Attempt;
import org.orrery.protocol.history.JobArchive;
import org.orrery.protocol.history.JobRecord;

/** Turns users' requests about jobs into events for a mapper, and its state into answers. */
final class JobControl {
    private final Home home;
    private final Peers peers;
    private final Depot depot;
    private final Readings<JobArchive> archives = new Readings<>();

    JobControl(Home home, Peers peers, Depot depot) {
        this.home = home;
        this.peers = peers;
        this.depot = depot;
    }

    JobSummary submit(Tenure tenure, String id, Job job) throws Refusal {
        if (!Names.isValid(id)) {
            throw new Refusal(Kind.INVALID, "'" + id + "' cannot be a job's id: " + Names.RULE);
        }
        Optional<String> refusal = Admission.refusal(job);
        if (refusal.isPresent()) {
            throw new Refusal(Kind.INVALID, refusal.get());
        }
        synchronized (depot.admission) {
            admit(tenure, id, job);
        }
        return confirmed(tenure, id);
    }

    JobView job(Tenure tenure, String id) throws Refusal {
        Views.Lookup found = tenure.patiently((views, now) -> views.find(id, now));
        if (found instanceof Views.Lookup.Shown shown) {
            return shown.job();
        }
        JobView archived = read((Views.Lookup.Archived) found).view();
        return tenure.look((views, now) -> views.refreshed(archived));
    }

    JobSummary cancel(Tenure tenure, String id) throws Refusal {
        tenure.post(new MapperEvent.JobCancelled(id));
        return confirmed(tenure, id);
    }

    JobSummary retry(Tenure tenure, String id, int round) throws Refusal {
        JobRecord record = tenure.look((views, now) -> views.record(id, now));
        if (record.run() != null) {
            throw new Refusal(
                    Kind.INVALID,
                    "job "
                            + id
                            + " is a run of the mission '"
                            + record.run().mission()
                            + "', which tries its items again by itself");
        }
        if (record.round() <= round) {
            JobRecord.End end = record.end();
            if (end == null || end.state() == JobState.DONE) {
                throw new Refusal(
                        Kind.INVALID,
                        "job "
                                + id
                                + (end == null ? " has not ended" : " is done")
                                + "; only one that failed or was cancelled can be retried");
            }
            Views.Lookup found = tenure.patiently((views, now) -> views.find(id, now));
            List<Attempt> attempts =
                    found instanceof Views.Lookup.Archived archived
                            ? read(archived).attempts()
                            : List.of();
            synchronized (depot.admission) {
                Depot.requireRoom(tenure, "the job", Admission.leastHeapBytes(record.tasks()));
                tenure.post(new MapperEvent.JobRetried(id, record.round(), attempts));
            }
        }
        return confirmed(tenure, id);
    }

    private void admit(Tenure tenure, String id, Job job) throws Refusal {
        byte[] definition = JobCodec.encode(job);
        Digest digest = Digest.of(definition);
        Optional<JobRecord> known = tenure.look((views, now) -> views.known(id));
        if (known.filter(record -> !record.definition().equals(digest)).isPresent()) {
            throw new Refusal(Kind.INVALID, "another job has the id '" + id + "'");
        }
        if (known.filter(record -> !record.needsFiles()).isPresent()) {
            return;
        }
        depot.requireFiles(job);
        if (known.isEmpty()) {
            Depot.requireRoom(tenure, "the job", Admission.heapBytes(job));
        }
        tenure.post(
                new MapperEvent.JobSubmitted(
                        id, home.definitions().keep(digest, job), depot.store(definition)));
    }

    private JobArchive read(Views.Lookup.Archived archive) throws Refusal {
        try {
            return peers.ask(
                    archive.holders(),
                    source -> {
                        home.store().fetchBlob(archive.blob(), source);
                        return archives.of(
                                archive.blob(),
                                () -> ArchiveCodec.decode(home.open(archive.blob(), 0)));
                    });
        } catch (IOException e) {
            throw new Refusal(
                    Kind.UNAVAILABLE,
                    "the job has ended, but its archive is out of reach: " + e.getMessage());
        }
    }

    private static JobSummary confirmed(Tenure tenure, String id) throws Refusal {
        return tenure.patiently((views, now) -> views.confirmed(id, now));
    }
}
