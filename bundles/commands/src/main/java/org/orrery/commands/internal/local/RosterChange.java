package org.orrery.commands.internal.local;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.orrery.api.host.Role;
import org.orrery.commands.internal.base.Failure;

/**
 * Works out a local cluster's next roster. Running nodes stay as they are, or the change is
 * refused.
 */
final class RosterChange {
    /** How many nodes can be the mapper. */
    private static final int CANDIDATES = 3;

    private final @Nullable Roster before;
    private final Set<String> running;
    private final PortClaims ports;

    RosterChange(@Nullable Roster before, Set<String> running, PortClaims ports) {
        this.before = before;
        this.running = running;
        this.ports = ports;
    }

    static Failure mustGoDown(String change) {
        return Failure.badInput(
                "nodes of this cluster are running; run 'orrery down' first to " + change);
    }

    /** The first of the nodes that are to start fill the vacancies among the candidates. */
    Roster to(List<Shape> shapes, boolean withBrokers, boolean withConsoles) throws Failure {
        int vacancies = CANDIDATES;
        for (String id : running) {
            Roster.Entry entry = old(id).orElseThrow();
            if (!shapes.contains(entry.shape())) {
                throw mustGoDown("change or remove " + id);
            }
            vacancies -= entry.isCandidate() ? 1 : 0;
        }
        List<Roster.Entry> entries = new ArrayList<>();
        for (Shape shape : shapes) {
            entries.add(
                    running.contains(shape.id())
                            ? old(shape.id()).orElseThrow()
                            : starter(
                                    shape,
                                    vacancies-- > 0 ? Role.CANDIDATE : Role.WORKER,
                                    withBrokers,
                                    withConsoles));
        }
        if (entries.stream().noneMatch(Roster.Entry::isCandidate)) {
            throw mustGoDown("remove the last node that can be the mapper");
        }
        return new Roster(Roster.FORMAT, false, entries);
    }

    private Roster.Entry starter(Shape shape, Role role, boolean withBroker, boolean withConsole)
            throws Failure {
        Optional<Roster.Entry> old = old(shape.id());
        return new Roster.Entry(
                shape,
                role,
                List.of(Roster.LOOPBACK),
                ports.claim(old.map(Roster.Entry::port).orElse(0)),
                withBroker && role == Role.CANDIDATE
                        ? ports.claim(old.map(Roster.Entry::brokerPort).orElse(0))
                        : 0,
                withConsole ? ports.claim(old.map(Roster.Entry::consolePort).orElse(0)) : 0);
    }

    private Optional<Roster.Entry> old(String id) {
        return Optional.ofNullable(before).flatMap(roster -> roster.find(id));
    }
}
