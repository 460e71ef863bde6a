package org.orrery.engine.mission;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Figures;
import org.orrery.api.transport.MessageBus;
import org.orrery.engine.history.History;
import org.orrery.engine.mission.Situation.OpenRun;
import org.orrery.engine.mission.Situation.Stage;
import org.orrery.protocol.history.Lot;
import org.orrery.protocol.history.Lot.Receipt;
import org.orrery.protocol.history.MissionRecord;
import org.orrery.protocol.mission.Application;
import org.orrery.protocol.mission.Item;
import org.orrery.protocol.mission.MissionState;
import org.orrery.protocol.mission.Reject;
import org.orrery.protocol.mission.Run;
import org.orrery.protocol.mission.Score;
import org.orrery.protocol.mission.Serial;
import org.orrery.protocol.mission.Serials;

/**
 * Sees one mission's runs to their ends. A success becomes a lot, and is committed once that lot's
 * files are on two nodes. So a mapper that takes over half-way finds the lot and commits the same
 * items under the same ids, and one that finds none knows that nothing was committed.
 */
final class Commits {
    /** The runs that may still turn out to have succeeded on the far side of a partition. */
    private static final int MAX_DOUBTFUL = 32;

    private static final long RELIST_NANOS = Duration.ofSeconds(1).toNanos();

    private final Flight flight;
    private final Clerk clerk;
    private final History history;

    /** Lots that runs have made, and that have yet to be booked. */
    private final Map<Serial, Lot> unbooked = new LinkedHashMap<>();

    /** Of the open runs. */
    private final Map<Serial, Closing> closings = new HashMap<>();

    private final Deque<Serial> doubtful = new ArrayDeque<>();

    // Of the last step, by application.
    private final Map<String, Serials> claims = new HashMap<>();
    private final Map<String, List<OpenRun>> live = new HashMap<>();

    Commits(Flight flight, Clerk clerk, History history) {
        this.flight = flight;
        this.clerk = clerk;
        this.history = history;
    }

    void await(Lot lot) {
        unbooked.put(lot.id(), lot);
    }

    void forgetLots() {
        unbooked.clear();
    }

    /** The items and events that an application's runs answer for. */
    Serials claimed(String application) {
        return claims.getOrDefault(application, Serials.NONE);
    }

    /** An application's runs that have been neither committed nor given up. */
    List<OpenRun> live(String application) {
        return live.getOrDefault(application, List.of());
    }

    void claim(OpenRun open) {
        claims.merge(open.run().application(), open.run().charge(), Serials::plus);
        live.computeIfAbsent(open.run().application(), id -> new ArrayList<>()).add(open);
    }

    void listed(Listing listing) {
        Closing closing = closings.get(listing.run().serial());
        if (closing != null && listing.results().equals(closing.results)) {
            closing.listing = listing;
        }
    }

    void listingFailed(Run run, long nowNanos) {
        Closing closing = closings.get(run.serial());
        if (closing != null) {
            closing.relistAtNanos = nowNanos + RELIST_NANOS;
        }
    }

    void step(List<OpenRun> runs, Situation situation, long nowNanos, List<MissionEffect> effects) {
        Set<Serial> open =
                runs.stream().map(each -> each.run().serial()).collect(Collectors.toSet());
        closings.forEach(
                (run, closing) -> {
                    if (!open.contains(run) && !clerk.isBooked(run)) {
                        doubt(run);
                    }
                });
        closings.keySet().retainAll(open);
        claims.clear();
        live.clear();
        Set<Serial> secured = new HashSet<>();
        for (Lot lot : List.copyOf(unbooked.values())) {
            Run run = requireNonNull(lot.maker()).run();
            if (weigh(lot, open.contains(run.serial()), situation, nowNanos, effects)) {
                secured.add(run.serial());
                claims.merge(run.application(), run.charge(), Serials::plus);
            }
        }
        for (OpenRun each : runs) {
            follow(each, secured.contains(each.run().serial()), situation, nowNanos, effects);
        }
    }

    /** Books a lot, gives it up or leaves it be. Says whether it is on its way to being booked. */
    private boolean weigh(
            Lot lot,
            boolean isRunOpen,
            Situation situation,
            long nowNanos,
            List<MissionEffect> effects) {
        Receipt receipt = requireNonNull(lot.maker());
        boolean isMoot =
                clerk.isMoot(receipt.run()) || flight.record().state() == MissionState.DISCARDED;
        boolean isInReach = lot.assets().stream().allMatch(situation::isInReach);
        if (!isMoot && lot.assets().stream().allMatch(situation::isSafe)) {
            unbooked.remove(lot.id());
            commit(receipt, history.lot(lot.id(), nowNanos), nowNanos);
            return false;
        }
        // While any member is away, a logbook that books the lot may yet turn up.
        if ((isMoot || !(isInReach || isRunOpen)) && situation.isComplete()) {
            unbooked.remove(lot.id());
            clerk.release(lot);
            effects.add(new MissionEffect.Forget(lot.id()));
            return false;
        }
        return !isMoot && isInReach;
    }

    private void follow(
            OpenRun open,
            boolean hasLot,
            Situation situation,
            long nowNanos,
            List<MissionEffect> effects) {
        Run run = open.run();
        Closing closing = closings.computeIfAbsent(run.serial(), serial -> new Closing());
        Stage stage = open.stage();
        if (clerk.isBooked(run.serial()) || closing.hasFailed) {
            // Its job ends by itself if it agrees with the books.
            if (!(closing.hasFailed
                    ? stage instanceof Stage.Failed
                    : stage instanceof Stage.Succeeded)) {
                effects.add(new MissionEffect.Cancel(run));
            }
        } else if (hasLot) {
            claim(open);
        } else if (!mayGoOn(open)) {
            clerk.lose(
                    run.application(),
                    Serials.NONE,
                    null,
                    Score.ofLosses(0, open.preemptions(), 0, 0));
            effects.add(new MissionEffect.Cancel(run));
        } else if (stage instanceof Stage.Failed failed) {
            fail(open, failed.reason(), situation, nowNanos);
        } else {
            if (stage instanceof Stage.Succeeded succeeded) {
                conclude(open, succeeded, situation, nowNanos, effects);
            }
            if (!clerk.isBooked(run.serial()) && !closing.hasFailed) {
                claim(open);
            }
        }
    }

    /** A stop, or a change of its job, spares only a run that has succeeded already. */
    private boolean mayGoOn(OpenRun open) {
        Run run = open.run();
        MissionRecord record = flight.record();
        boolean isWanted =
                open.stage() instanceof Stage.Succeeded
                        ? record.state() != MissionState.DISCARDED
                        : record.isRunning()
                                && Optional.ofNullable(record.programs().get(run.application()))
                                        .filter(
                                                program ->
                                                        program.definition()
                                                                .equals(open.definition()))
                                        .isPresent();
        return isWanted
                && !(open.stage() instanceof Stage.Stuck)
                && record.mission()
                        .application(run.application())
                        .filter(each -> Objects.equals(each.reads(), run.buffer()))
                        .isPresent()
                && !clerk.isMoot(run)
                && !claimed(run.application()).meets(run.charge());
    }

    private void conclude(
            OpenRun open,
            Stage.Succeeded success,
            Situation situation,
            long nowNanos,
            List<MissionEffect> effects) {
        Run run = open.run();
        Application application =
                flight.record().mission().application(run.application()).orElseThrow();
        Closing closing = requireNonNull(closings.get(run.serial()));
        Receipt receipt = new Receipt(run, success.events(), open.ageSeconds(), open.preemptions());
        Listing listing = closing.listing;
        closing.listing = null;
        if (!application.makesItems()) {
            commit(receipt, null, nowNanos);
        } else if (!success.results().equals(closing.results)
                || (closing.relistAtNanos != null && nowNanos - closing.relistAtNanos >= 0)) {
            closing.results = success.results();
            closing.relistAtNanos = null;
            effects.add(new MissionEffect.ListResults(run, success.results()));
        } else if (listing != null && listing.files().isEmpty()) {
            commit(receipt, null, nowNanos);
        } else if (listing != null) {
            misfit(listing, application)
                    .ifPresentOrElse(
                            reason -> fail(open, reason, situation, nowNanos),
                            () ->
                                    effects.add(
                                            new MissionEffect.Note(
                                                    lotOf(listing, application, receipt))));
        }
    }

    private Lot lotOf(Listing listing, Application application, Receipt receipt) {
        Serial first = clerk.issue(application.id(), Clerk.Series.ITEMS, listing.files().size());
        List<Item> items = new ArrayList<>();
        for (Listing.File file : listing.files()) {
            items.add(new Item(first.plus(items.size()), file.tree(), file.path(), file.bytes()));
        }
        return new Lot(receipt.run().mission(), application.writes(), items, receipt, 0);
    }

    /** Results that could not be passed on would block all behind them. */
    private static Optional<String> misfit(Listing listing, Application application) {
        if (listing.files().size() > Lot.MAX_ITEMS) {
            return Optional.of("its results hold more than " + Lot.MAX_ITEMS + " files");
        }
        boolean areMessages =
                application.deliver() != null && application.deliver().topic() != null;
        return listing.files().stream()
                .filter(file -> areMessages && file.bytes() > MessageBus.MAX_PAYLOAD_BYTES)
                .findFirst()
                .map(
                        file ->
                                "its result %s is too large for a topic, which takes %d bytes"
                                        .formatted(file.path(), MessageBus.MAX_PAYLOAD_BYTES));
    }

    /** The lot, if there is one, is at its age now. */
    private void commit(Receipt receipt, @Nullable Lot lot, long nowNanos) {
        Run run = receipt.run();
        List<Stay> read = flight.shelves().find(run.items());
        double response = receipt.responseSeconds() + (lot == null ? 0 : lot.ageSeconds());
        boolean isLate =
                flight.record()
                        .mission()
                        .application(run.application())
                        .map(Application::deadlineSeconds)
                        .filter(deadline -> Figures.measured("response", response) > deadline)
                        .isPresent();
        clerk.commit(
                run,
                lot,
                new Score(
                        1,
                        0,
                        isLate ? 1 : 0,
                        receipt.preemptions(),
                        response,
                        response,
                        run.items().size(),
                        read.stream().mapToLong(stay -> stay.item().bytes()).sum(),
                        lot == null ? 0 : lot.items().size(),
                        0,
                        0));
        flight.starter(run.application()).answered(run.call());
        flight.shelves().settle(run.application(), run.buffer(), read);
        if (lot != null) {
            flight.shelve(lot, nowNanos);
        }
        receipt.events().forEach(event -> flight.raise(event, nowNanos));
    }

    /** A failed run uses up its event, and its items are tried again. */
    private void fail(OpenRun open, String reason, Situation situation, long nowNanos) {
        Run run = open.run();
        Starter starter = flight.starter(run.application());
        List<Stay> batch = flight.shelves().find(run.items());
        requireNonNull(closings.get(run.serial())).hasFailed = true;
        clerk.lose(
                run.application(),
                Serials.NONE,
                run.call(),
                Score.ofLosses(1, open.preemptions(), 0, 0));
        starter.answered(run.call());
        flight.noteFailure(run, reason);
        if (!batch.isEmpty() && starter.suspects.failed(batch, nowNanos)) {
            Stay stay = batch.get(0);
            clerk.reject(
                    new Reject(
                            run.application(),
                            stay.item(),
                            run.job(),
                            reason,
                            situation.holders(stay.asset())));
            flight.shelves().settle(run.application(), run.buffer(), batch);
        }
    }

    private void doubt(Serial run) {
        doubtful.addLast(run);
        if (doubtful.size() > MAX_DOUBTFUL) {
            clerk.writeOff(doubtful.removeFirst());
        }
    }

    /** How far the end of an open run has got. */
    private static final class Closing {
        boolean hasFailed;

        /** Those whose files were last asked for. */
        List<Digest> results = List.of();

        @Nullable Listing listing;
        @Nullable Long relistAtNanos;
    }
}
