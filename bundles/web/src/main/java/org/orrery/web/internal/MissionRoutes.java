package org.orrery.web.internal;

import java.io.IOException;
import java.util.regex.Matcher;
import org.orrery.formats.wire.ApiBodies;
import org.orrery.formats.wire.Json;
import org.orrery.protocol.cluster.Control;
import org.orrery.protocol.cluster.Refusal;

/** The routes under {@code /v1/missions}. */
final class MissionRoutes {
    private final Control control;

    MissionRoutes(Control control) {
        this.control = control;
    }

    void missions(Matcher path, Exchange exchange) throws Refusal, IOException {
        exchange.json(new ApiBodies.Missions(control.missions()));
    }

    void startMission(Matcher path, Exchange exchange) throws Refusal, IOException {
        ApiBodies.MissionStart start =
                Json.read(exchange.boundedBody(), ApiBodies.MissionStart.class);
        if (!start.mission().name().equals(path.group(1))) {
            throw new Refusal(
                    Refusal.Kind.INVALID,
                    "the mission in the body has another name than the one in the path");
        }
        exchange.json(control.startMission(start.mission(), start.jobs()));
    }

    void stopMission(Matcher path, Exchange exchange) throws Refusal, IOException {
        exchange.json(control.stopMission(path.group(1), path.group(2).equals("discard")));
    }

    void trigger(Matcher path, Exchange exchange) throws Refusal, IOException {
        exchange.json(control.trigger(path.group(1), path.group(2), path.group(3)));
    }
}
