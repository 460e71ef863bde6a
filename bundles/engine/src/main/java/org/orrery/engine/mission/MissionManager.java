package org.orrery.engine.mission;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.orrery.engine.history.History;
import org.orrery.engine.mission.Situation.OpenRun;
import org.orrery.protocol.cluster.MissionView;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.history.Delivered;
import org.orrery.protocol.history.Fact;
import org.orrery.protocol.history.Logbook;
import org.orrery.protocol.history.Lot;
import org.orrery.protocol.history.MissionRecord;
import org.orrery.protocol.message.Term;
import org.orrery.protocol.mission.Application;
import org.orrery.protocol.mission.Outlet;
import org.orrery.protocol.mission.Run;

/**
 * The Dependable Multiprocessor's Mission Manager, for one term of a mapper. It starts runs as
 * items and events come, and commits each once. All that it decides goes into this term's logbooks,
 * and all that it knows comes from the history, so the next term takes up where it stops.
 *
 * <p>It does no I/O and reads no clock. Not thread-safe.
 */
public final class MissionManager {
    /** The lots of one application that are being delivered at once. */
    private static final int DELIVERIES_AT_ONCE = 8;

    private final String author;
    private final History history;
    private final SortedMap<String, Flight> flights = new TreeMap<>();

    /** A manager that reads a history, and leaves the writing of it to its effects. */
    public MissionManager(Term term, History history) {
        this.author = Long.toUnsignedString(term.number(), Character.MAX_RADIX);
        this.history = history;
    }

    /** A fact has entered the history. */
    public void learnt(Fact fact, long nowNanos) {
        if (fact instanceof MissionRecord record) {
            flights.computeIfAbsent(
                            record.mission().name(),
                            name -> new Flight(record, author, history, nowNanos))
                    .doubt();
        } else if (fact instanceof Logbook logbook && !logbook.author().equals(author)) {
            flight(logbook.mission()).ifPresent(Flight::doubt);
        } else if (fact instanceof Lot lot) {
            flight(lot.mission()).ifPresent(flight -> flight.learnt(lot));
        } else if (fact instanceof Delivered delivered) {
            history.missions()
                    .lotOf(delivered.lot())
                    .flatMap(lot -> flight(lot.mission()))
                    .filter(flight -> !flight.isStale())
                    .ifPresent(flight -> flight.shelves().delivered(delivered.lot()));
        }
    }

    /** A user raises an event, unless this term has just done so for the same request. */
    public void trigger(String mission, String event, String request, long nowNanos) {
        flight(mission)
                .filter(flight -> !flight.isStale() && !flight.clerk().knowsTrigger(request))
                .ifPresent(
                        flight -> {
                            flight.clerk().triggered(request);
                            flight.raise(event, nowNanos);
                        });
    }

    /** The answer to {@link MissionEffect.ListResults}. */
    public void listed(Listing listing) {
        flight(listing.run().mission()).ifPresent(flight -> flight.commits().listed(listing));
    }

    /** There is no such answer for now. */
    public void listingFailed(Run run, long nowNanos) {
        flight(run.mission()).ifPresent(flight -> flight.commits().listingFailed(run, nowNanos));
    }

    /**
     * Decides what is to be done. Call it only while no node in reach has anything left to tell of
     * what it did under another mapper.
     */
    public List<MissionEffect> step(Situation situation, long nowNanos) {
        List<MissionEffect> effects = new ArrayList<>();
        if (!flights.isEmpty()) {
            Map<String, List<OpenRun>> runs =
                    situation.runs().stream()
                            .collect(Collectors.groupingBy(open -> open.run().mission()));
            flights.forEach(
                    (name, flight) ->
                            flight.step(
                                    runs.getOrDefault(name, List.of()),
                                    situation,
                                    nowNanos,
                                    effects));
        }
        return effects;
    }

    /** Whether a run has been committed, so that its job may end. */
    public boolean isCommitted(Run run) {
        return flight(run.mission())
                .filter(flight -> flight.clerk().isBooked(run.serial()))
                .isPresent();
    }

    /** How urgent a run is, as its application's buffer and events stand. */
    public Optional<Urgency> urgency(Run run) {
        return flight(run.mission())
                .flatMap(
                        flight ->
                                flight.record()
                                        .mission()
                                        .application(run.application())
                                        .map(flight::urgency));
    }

    /**
     * The next lots to be delivered, of those whose files are in reach, with the outlet of each.
     */
    public Map<Lot, Outlet> deliveries(Predicate<Asset> isInReach) {
        Map<Lot, Outlet> due = new LinkedHashMap<>();
        for (Flight flight : flights.values()) {
            for (Application application : flight.record().mission().applications()) {
                flight.shelves()
                        .undelivered(application.id())
                        .filter(lot -> lot.assets().stream().allMatch(isInReach))
                        .limit(DELIVERIES_AT_ONCE)
                        .forEach(lot -> due.put(lot, requireNonNull(application.deliver())));
            }
        }
        return due;
    }

    /**
     * A mission as users see it, once a step has taken in all that the history holds of it.
     *
     * @param troubles what nodes say of its inlets and outlets
     */
    public Optional<MissionView> view(String name, Situation situation, List<String> troubles) {
        return flight(name)
                .filter(flight -> !flight.isStale())
                .map(
                        flight ->
                                new MissionViews(
                                                flight,
                                                new Books(history.missions().logbooks(name)),
                                                situation)
                                        .show(troubles));
    }

    private Optional<Flight> flight(String name) {
        return Optional.ofNullable(flights.get(name));
    }
}
