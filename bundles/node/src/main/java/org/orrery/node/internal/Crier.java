package org.orrery.node.internal;

import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.orrery.api.transport.Dialler;
import org.orrery.api.transport.Peer;
import org.orrery.api.transport.Requests;
import org.orrery.engine.membership.Charter;
import org.orrery.formats.wire.ApiBodies;
import org.orrery.formats.wire.Json;
import org.orrery.node.internal.guard.Threads;
import org.orrery.node.internal.home.Passport;
import org.orrery.protocol.cluster.Refusal;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Calls on the members that the mapper does not hear, with the roll and the mapper's addresses.
 * Such a node may be looking for candidates where they no longer are, or following one that has
 * been shut out, and no broker would reach it.
 */
final class Crier implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Crier.class);

    private final Passport passport;
    private final Duration patience;
    private final Dialler dialler = new Dialler();
    private final ScheduledExecutorService thread =
            Executors.newSingleThreadScheduledExecutor(Threads.named("crier"));

    /** Starts at once. */
    @SuppressWarnings("FutureReturnValueIgnored") // It runs until its thread is shut down.
    Crier(Passport passport, Charter timings, Tenure tenure) {
        this.passport = passport;
        this.patience = timings.lostAfter();
        thread.scheduleWithFixedDelay(
                () -> goRound(tenure),
                patience.toMillis(),
                patience.toMillis(),
                TimeUnit.MILLISECONDS);
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }

    private void goRound(Tenure tenure) {
        try {
            Peer self = tenure.look((views, now) -> views.self());
            for (Peer absentee : tenure.look((views, now) -> views.absentees())) {
                if (!thread.isShutdown()) {
                    callOn(
                            absentee,
                            Json.bytes(new ApiBodies.Greeting(passport.signedRoll(), self.urls())));
                }
            }
        } catch (Refusal busy) {
            LOG.debug("A round of calls was left out: {}", busy.getMessage());
        }
    }

    private void callOn(Peer node, byte[] greeting) {
        try {
            HttpURLConnection call = dialler.reach(node, patience, url -> connect(node, url));
            try (OutputStream body = call.getOutputStream()) {
                body.write(greeting);
            }
            passport.adopt(Json.read(call.getInputStream(), ApiBodies.Greeting.class).roll());
        } catch (IOException | IllegalArgumentException e) {
            LOG.debug("{} did not take the mapper's call: {}", node.node(), e.getMessage());
        }
    }

    private HttpURLConnection connect(Peer node, String url) throws IOException {
        HttpURLConnection call = Requests.prepare("PUT", url + "/v1/roll", patience, patience);
        call.setRequestProperty("Content-Type", "application/json");
        call.setDoOutput(true);
        if (!passport.connect(call).isNode(node.node())) {
            call.disconnect();
            throw new IOException("another answers at " + url);
        }
        return call;
    }
}
