package org.orrery.commands.internal.job;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.orrery.commands.internal.base.RandomHex;
import org.orrery.commands.internal.client.ClusterClient;
import org.orrery.commands.internal.options.PackedJob;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.kinds.JobFile;
import org.orrery.protocol.cluster.ClusterView;
import org.orrery.protocol.cluster.JobSummary;

/** A job that is ready to be sent, and the id that it is to have. */
final class Submission {
    private static final int MAX_NAME_LENGTH = 24;
    private static final int RANDOM_BYTES = 4;

    private final JobFile file;
    private final PackedJob packed;
    private final String id;

    /** {@code chosenId} is null for a new one. */
    Submission(JobFile file, @Nullable String chosenId) throws BadInput, InterruptedIOException {
        this.file = file;
        packed = PackedJob.of(file);
        id = chosenId != null ? chosenId : newId(file.job().name());
    }

    String id() {
        return id;
    }

    JobSummary sendTo(ClusterClient cluster) throws IOException, InterruptedException {
        return cluster.submit(id, packed.job(), packed.parcels());
    }

    List<String> misfits(ClusterView cluster) {
        return Misfits.of(file, cluster);
    }

    /** The submitter makes the id, so that sending a job twice cannot make two. */
    private static String newId(String name) {
        String plain = name.replaceAll("[^A-Za-z0-9_]+", "-").replaceAll("^-|-$", "");

        return (plain.isEmpty()
                        ? "job"
                        : plain.substring(0, Math.min(MAX_NAME_LENGTH, plain.length())))
                + "-"
                + RandomHex.of(RANDOM_BYTES);
    }
}
