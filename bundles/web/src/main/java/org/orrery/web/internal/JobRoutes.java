package org.orrery.web.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.URLEncoder;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.orrery.api.host.Blobs;
import org.orrery.dashboard.Chart;
import org.orrery.formats.wire.ApiBodies;
import org.orrery.formats.wire.JobCodec;
import org.orrery.protocol.cluster.Control;
import org.orrery.protocol.cluster.Glance;
import org.orrery.protocol.cluster.JobView;
import org.orrery.protocol.cluster.Refusal;
import org.orrery.protocol.cluster.ResultFile;
import org.orrery.protocol.cluster.TaskView;

/** The routes under {@code /v1/jobs} that the mapper answers. */
final class JobRoutes {
    /**
     * The mapper's heap has room for a job and its view, but not for a chart of any size as well.
     */
    private static final int MAX_CHARTED_TASKS = 30_000;

    private final Blobs blobs;
    private final Control control;

    JobRoutes(Control control, Blobs blobs) {
        this.control = control;
        this.blobs = blobs;
    }

    void submit(Matcher path, Exchange exchange) throws Refusal, IOException {
        exchange.json(control.submit(path.group(1), JobCodec.decode(exchange.boundedBody())));
    }

    void submitForm(Matcher path, Exchange exchange) throws Refusal, IOException {
        exchange.json(control.submit(path.group(1), JobForm.read(exchange, blobs)));
    }

    void job(Matcher path, Exchange exchange) throws Refusal, IOException {
        exchange.json(control.job(path.group(1)));
    }

    void glance(Matcher path, Exchange exchange) throws Refusal, IOException {
        exchange.json(control.glance(path.group(1)));
    }

    void cancel(Matcher path, Exchange exchange) throws Refusal, IOException {
        exchange.json(control.cancel(path.group(1)));
    }

    void retry(Matcher path, Exchange exchange) throws Refusal, IOException {
        exchange.json(control.retry(path.group(1), Integer.parseInt(path.group(2))));
    }

    void chart(Matcher path, Exchange exchange) throws Refusal, IOException {
        Glance glance = control.glance(path.group(1));
        if (glance.total() > MAX_CHARTED_TASKS) {
            throw new Refusal(
                    Refusal.Kind.INVALID,
                    String.format(
                            Locale.ROOT,
                            "a node charts jobs of up to %,d tasks; 'orrery report' draws larger ones",
                            MAX_CHARTED_TASKS));
        }
        JobView job = glance.isWhole() ? glance.job() : control.job(path.group(1));
        exchange.json(Chart.of(job, Chart.Kind.RUN, List.of()));
    }

    void task(Matcher path, Exchange exchange) throws Refusal, IOException {
        exchange.json(control.task(path.group(1), path.group(2)));
    }

    /** Sends the client to the log of the attempt that counts, on its node. */
    void log(Matcher path, Exchange exchange) throws Refusal, IOException {
        TaskView.AttemptView attempt =
                control.task(path.group(1), path.group(2))
                        .counting()
                        .orElseThrow(
                                () ->
                                        new Refusal(
                                                Refusal.Kind.UNKNOWN,
                                                "the task has not started, so it has no logs"));
        if (attempt.where().urls().isEmpty()) {
            throw new Refusal(
                    Refusal.Kind.UNKNOWN,
                    "the log is on " + attempt.where().node() + ", which has left the cluster");
        }
        exchange.redirectToNode(
                attempt.where(),
                "/v1/jobs/%s/attempts/%s/%s"
                        .formatted(
                                URLEncoder.encode(path.group(1), UTF_8),
                                URLEncoder.encode(attempt.assignment(), UTF_8),
                                path.group(3)));
    }

    void results(Matcher path, Exchange exchange) throws Refusal, IOException {
        exchange.json(new ApiBodies.Results(control.results(path.group(1), null)));
    }

    void result(Matcher path, Exchange exchange) throws Refusal, IOException {
        ResultFile wanted =
                control.results(path.group(1), path.group(2)).stream()
                        .filter(file -> file.path().equals(path.group(3)))
                        .findAny()
                        .orElseThrow(
                                () ->
                                        new Refusal(
                                                Refusal.Kind.UNKNOWN,
                                                "the job's results have no file "
                                                        + path.group(2)
                                                        + "/"
                                                        + path.group(3)));
        exchange.stream(control.open(path.group(1), wanted));
    }

    /**
     * The archive is finished only if every file is in it, so one that was cut short does not open.
     */
    void zip(Matcher path, Exchange exchange) throws Refusal, IOException {
        List<ResultFile> files = control.results(path.group(1), null);
        ZipOutputStream archive = new ZipOutputStream(exchange.stream("application/zip"));
        archive.setLevel(Deflater.BEST_SPEED);
        for (ResultFile file : files) {
            try (InputStream bytes = control.open(path.group(1), file)) {
                archive.putNextEntry(new ZipEntry(file.task() + "/" + file.path()));
                bytes.transferTo(archive);
            }
        }
        archive.close();
    }
}
