package org.orrery.engine.mission;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.orrery.engine.mission.Situation.OpenRun;
import org.orrery.protocol.cluster.MissionView;
import org.orrery.protocol.cluster.MissionView.ApplicationView;
import org.orrery.protocol.cluster.MissionView.BufferView;
import org.orrery.protocol.history.Logbook;
import org.orrery.protocol.history.MissionRecord;
import org.orrery.protocol.mission.Application;
import org.orrery.protocol.mission.Mission;
import org.orrery.protocol.mission.Score;

/** One mission as users see it. */
final class MissionViews {
    private final Flight flight;
    private final Books books;
    private final Situation situation;

    MissionViews(Flight flight, Books books, Situation situation) {
        this.flight = flight;
        this.books = books;
        this.situation = situation;
    }

    /** Shows the mission, with what nodes have said of their inlets and outlets. */
    MissionView show(List<String> troubles) {
        MissionRecord record = flight.record();
        Mission mission = record.mission();
        List<BufferView> buffers = new ArrayList<>();
        List<String> problems = new ArrayList<>(troubles);
        mission.buffers().forEach(buffer -> buffers.add(buffer(buffer.id(), buffer.limit())));
        for (String id : flight.shelves().buffers()) {
            if (mission.buffer(id).isEmpty() && !flight.shelves().in(id).isEmpty()) {
                buffers.add(buffer(id, 0));
                problems.add(
                        "the mission no longer has the buffer "
                                + id
                                + ", whose items are kept until it does again or is discarded");
            }
        }
        if (!record.assets().allMatch(situation::isInReach)) {
            problems.add("no node in reach has all the mission's files; start it again");
        }
        problems.addAll(flight.failures());
        return new MissionView(
                mission.name(),
                record.state(),
                mission.scheduler(),
                buffers,
                mission.applications().stream().map(this::application).toList(),
                flight.clerk().peakBytes(),
                books.rejects(),
                problems);
    }

    private BufferView buffer(String id, int limit) {
        Set<Stay> stays = flight.shelves().in(id);
        Logbook.Turnover turnover = books.turnover(id);
        return new BufferView(
                id,
                stays.size(),
                stays.stream().mapToLong(stay -> stay.item().bytes()).sum(),
                limit,
                (int) stays.stream().filter(stay -> !situation.isInReach(stay.asset())).count(),
                turnover.left().size() + stays.size(),
                turnover.dropped());
    }

    private ApplicationView application(Application application) {
        String id = application.id();
        Score score = books.score(id);
        List<OpenRun> live = flight.commits().live(id);
        return new ApplicationView(
                id,
                flight.priority(application),
                score.runs(),
                score.failedRuns(),
                live.stream().map(open -> open.run().job()).toList(),
                flight.hasRoomForRun(application)
                        ? flight.obstacle(application).orElseGet(() -> Starter.awaited(application))
                        : null,
                score.runs() == 0 ? 0 : score.responseSeconds() / score.runs(),
                score.worstResponseSeconds(),
                application.deadlineSeconds(),
                score.missedDeadlines(),
                score.preemptions() + live.stream().mapToInt(OpenRun::preemptions).sum(),
                application.reads(),
                flight.shelves().unread(id).size(),
                score.committed(),
                score.committedBytes(),
                score.dropped(),
                score.setAside(),
                books.duplicates(id),
                score.made(),
                flight.shelves().countUndelivered(id));
    }
}
