package org.orrery.web.internal;

import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import org.orrery.formats.files.kinds.ProfileFile;
import org.orrery.formats.wire.ApiBodies;
import org.orrery.formats.wire.Json;
import org.orrery.protocol.cluster.Control;
import org.orrery.protocol.cluster.Refusal;
import org.orrery.protocol.model.Upgrade;

/** The routes about the cluster as a whole, which its mapper answers. */
final class ClusterRoutes {
    private final Control control;

    ClusterRoutes(Control control) {
        this.control = control;
    }

    void status(Matcher path, Exchange exchange) throws Refusal, IOException {
        exchange.json(control.status());
    }

    void chooseScheduler(Matcher path, Exchange exchange) throws Refusal, IOException {
        control.chooseScheduler(
                Objects.toString(
                        Json.read(exchange.boundedBody(), ApiBodies.SchedulerChoice.class).name(),
                        ""));
        status(path, exchange);
    }

    void events(Matcher path, Exchange exchange) throws Refusal, IOException {
        exchange.json(control.events(exchange.parameter("after").orElse("")));
    }

    void upgrades(Matcher path, Exchange exchange) throws Refusal, IOException {
        exchange.json(new ApiBodies.Upgrades(control.upgrades()));
    }

    void upgrade(Matcher path, Exchange exchange) throws Refusal, IOException {
        ApiBodies.UpgradeOrder order =
                Json.read(exchange.boundedBody(), ApiBodies.UpgradeOrder.class);
        Upgrade upgrade;
        try {
            upgrade =
                    new Upgrade(
                            order.name(),
                            order.file(),
                            order.undoes(),
                            Objects.requireNonNullElse(order.nodes(), List.of()),
                            exchange.caller().name(),
                            Instant.now().truncatedTo(ChronoUnit.SECONDS).toString());
        } catch (IllegalArgumentException e) {
            throw new Refusal(Refusal.Kind.INVALID, String.valueOf(e.getMessage()));
        }
        exchange.json(control.upgrade(path.group(1), upgrade));
    }

    void cancelUpgrade(Matcher path, Exchange exchange) throws Refusal, IOException {
        exchange.json(control.cancelUpgrade(path.group(1)));
    }

    void profiles(Matcher path, Exchange exchange) throws Refusal, IOException {
        exchange.json(new ProfileFile(control.profiles()).contents());
    }

    void importProfiles(Matcher path, Exchange exchange) throws Refusal, IOException {
        control.importProfiles(
                Json.read(exchange.boundedBody(), ProfileFile.Contents.class).file().profiles());
        exchange.done();
    }

    void retire(Matcher path, Exchange exchange) throws Refusal {
        control.retire(path.group(1));
        exchange.done();
    }

    void restore(Matcher path, Exchange exchange) throws Refusal, IOException {
        control.restore(path.group(1));
        status(path, exchange);
    }
}
