package org.orrery.adapter.slurm.internal;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.adapter.Annex;
import org.orrery.api.model.Resources;

/** Finds out what Slurm has to offer, and whether it would take a job. Thread-safe. */
final class Survey {
    private static final String LABEL = "slurm";

    /** Partitions seldom change, and a call that fails brings the next survey forward. */
    private static final Duration PERIOD = Duration.ofMinutes(5);

    /** After trouble. It doubles while that lasts, up to a minute. */
    private static final Duration FIRST_PAUSE = Duration.ofSeconds(4);

    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);

    private final Settings settings;
    private final Executor threads;
    private Partition partition;
    private @Nullable String fault = "it is asking Slurm what there is";
    private Duration pause = Duration.ZERO;
    private long endedAtNanos = System.nanoTime();
    private boolean isUnderWay;

    /** Until it knows better, it offers as much as an earlier one. */
    Survey(Settings settings, @Nullable Survey earlier, Executor threads) {
        this.settings = settings;
        this.threads = threads;
        this.partition =
                earlier == null
                        ? Partition.NONE
                        : new Partition(earlier.partition().resources(), Set.of());
    }

    Settings settings() {
        return settings;
    }

    /** As it was last seen. If that is long ago, Slurm is asked again meanwhile. */
    synchronized Annex annex() {
        if (!isUnderWay && System.nanoTime() - endedAtNanos >= pause.toNanos()) {
            threads.execute(this::take);
            isUnderWay = true;
        }
        Resources all = partition.resources();
        int slots =
                Math.min(all.slots(), Math.max(0, Math.min(settings.slots(), Settings.MAX_SLOTS)));
        Set<String> labels =
                Stream.of(
                                Stream.of(LABEL),
                                partition.labels().stream(),
                                Stream.of(settings.labels().split(",", -1))
                                        .map(String::strip)
                                        .filter(label -> !label.isEmpty()))
                        .flatMap(each -> each)
                        .collect(Collectors.toSet());
        return new Annex(
                new Resources(slots, all.memoryBytes(), all.devices()),
                labels,
                settings.speed(),
                settings.queueSeconds(),
                fault);
    }

    /** Something has gone wrong that may hold for every job. */
    synchronized void doubt() {
        if (fault == null) {
            pause = FIRST_PAUSE;
        }
    }

    private synchronized Partition partition() {
        return partition;
    }

    private void take() {
        try {
            conclude(find(), null);
        } catch (IOException e) {
            conclude(partition(), Haulage.inWords(e));
        } catch (InvalidPathException e) {
            conclude(partition(), "a setting is no path: " + e.getMessage());
        } catch (InterruptedException deactivated) {
            Thread.currentThread().interrupt();
        }
    }

    private Partition find() throws IOException, InterruptedException {
        Path folder = Path.of(settings.folder().strip());
        if (!folder.isAbsolute()) {
            throw new IOException(
                    "its setting 'folder' must be an absolute path, but is '" + folder + "'");
        }
        if (!Files.isWritable(Files.createDirectories(folder))) {
            throw new AccessDeniedException(folder.toString());
        }
        Slurm slurm = Slurm.of(settings);
        // Without this, Slurm's commands try to read a missing file for a minute.
        if (!slurm.conf().isEmpty() && !Files.isReadable(Path.of(slurm.conf()))) {
            throw new IOException(
                    "its setting 'conf' names " + slurm.conf() + ", which cannot be read");
        }

        try {
            slurm.run("sbatch", Request.trial(settings));
        } catch (Slurm.Refused refused) {
            // Those are also its words for a partition whose nodes are all down.
            if (String.valueOf(refused.getMessage()).contains("node configuration")) {
                describe(slurm);
            }
            throw refused;
        }
        return describe(slurm);
    }

    private Partition describe(Slurm slurm) throws IOException, InterruptedException {
        try {
            return Partition.of(
                    settings.partition().strip(), show(slurm, "partitions"), show(slurm, "nodes"));
        } catch (Slurm.Refused refused) {
            // With PrivateData, a site shows its nodes or partitions to operators alone.
            if (String.valueOf(refused.getMessage()).contains("Access/permission denied")) {
                return Partition.HIDDEN;
            }
            throw refused;
        }
    }

    private static String show(Slurm slurm, String what) throws IOException, InterruptedException {
        return slurm.run("scontrol", List.of("--all", "--oneliner", "show", what));
    }

    private synchronized void conclude(Partition found, @Nullable String trouble) {
        boolean isNew = fault == null || pause.isZero();
        pause =
                trouble == null
                        ? PERIOD
                        : isNew
                                ? FIRST_PAUSE
                                : Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
        // For a while after slurmctld has started, it does not know what its nodes are.
        partition =
                found.labels().isEmpty()
                        ? new Partition(found.resources(), partition.labels())
                        : found;
        fault = trouble;
        endedAtNanos = System.nanoTime();
        isUnderWay = false;
    }
}
