package org.orrery.commands.internal.text;

import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.orrery.commands.internal.base.Text;
import org.orrery.protocol.cluster.MissionView;
import org.orrery.protocol.cluster.MissionView.ApplicationView;
import org.orrery.protocol.cluster.MissionView.BufferView;
import org.orrery.protocol.mission.Application;
import org.orrery.protocol.mission.Buffer;
import org.orrery.protocol.mission.Mission;
import org.orrery.protocol.mission.Outlet;
import org.orrery.protocol.mission.Reject;

/** Missions, for people to read. */
public final class MissionReports {
    /** Items set aside that are named. The rest are counted. */
    private static final int REJECTS_NAMED = 5;

    private MissionReports() {}

    /** Says where items come in and go out, since relative paths have been resolved. */
    public static String started(Mission mission) {
        StringJoiner lines =
                new StringJoiner("\n").add("mission " + mission.name() + " is running");
        for (Buffer buffer : mission.buffers()) {
            if (buffer.hasInlet()) {
                lines.add(
                        "  "
                                + buffer.id()
                                + " takes "
                                + (buffer.watch() != null
                                        ? "the files of " + buffer.watch()
                                        : "the messages of " + buffer.topic())
                                + on(buffer.nodes()));
            }
        }
        for (Application application : mission.applications()) {
            Outlet outlet = application.deliver();
            if (outlet != null) {
                lines.add(
                        "  "
                                + application.id()
                                + " delivers to "
                                + Objects.requireNonNullElse(outlet.folder(), outlet.topic())
                                + on(Stream.ofNullable(outlet.node()).toList()));
            }
        }
        return lines.toString();
    }

    public static String mission(MissionView mission) {
        StringJoiner parts = new StringJoiner("\n\n");
        parts.add("mission " + mission.name() + " is " + Text.word(mission.state()));
        parts.add(tables(mission.applications(), mission.buffers()));
        List<Reject> rejects = mission.setAside();
        List<String> remarks =
                Stream.of(
                                mission.buffers().stream()
                                        .filter(buffer -> buffer.outOfReach() > 0)
                                        .map(
                                                buffer ->
                                                        "no node in reach has "
                                                                + Text.count(
                                                                        buffer.outOfReach(), "item")
                                                                + " of "
                                                                + buffer.id()),
                                mission.applications().stream()
                                        .filter(each -> each.undelivered() > 0)
                                        .map(
                                                each ->
                                                        each.id()
                                                                + " has "
                                                                + Text.count(
                                                                        each.undelivered(), "item")
                                                                + " yet to deliver"),
                                rejects.stream()
                                        .skip(Math.max(0, rejects.size() - REJECTS_NAMED))
                                        .map(
                                                reject ->
                                                        "%s set aside %s, kept%s (see 'orrery job %s'): %s"
                                                                .formatted(
                                                                        reject.application(),
                                                                        reject.item().fileName(),
                                                                        on(reject.nodes()),
                                                                        reject.job(),
                                                                        reject.reason())),
                                mission.problems().stream())
                        .flatMap(lines -> lines)
                        .toList();
        if (!remarks.isEmpty()) {
            parts.add(String.join("\n", remarks));
        }
        return parts.toString();
    }

    public static String tables(List<ApplicationView> applications, List<BufferView> buffers) {
        StringJoiner parts = new StringJoiner("\n\n");
        parts.add(
                Text.table(
                        List.of(
                                "APPLICATION",
                                "PRIORITY",
                                "RUNS",
                                "FAILED",
                                "PREEMPTED",
                                "RESPONSE",
                                "WORST",
                                "MISSED",
                                "NOW"),
                        applications.stream().map(MissionReports::runs)));
        if (!buffers.isEmpty()) {
            parts.add(
                    Text.table(
                            List.of(
                                    "BUFFER",
                                    "ITEMS",
                                    "SIZE",
                                    "ARRIVED",
                                    "READER",
                                    "WAITING",
                                    "COMMITTED",
                                    "DROPPED",
                                    "SET ASIDE",
                                    "DUPLICATES"),
                            buffers.stream().flatMap(buffer -> readers(buffer, applications))));
        }
        return parts.toString();
    }

    private static List<String> runs(ApplicationView application) {
        boolean hasRun = application.runs() > 0;
        List<String> running = application.running();
        return List.of(
                application.id(),
                Text.word(application.priority()),
                Long.toString(application.runs()),
                Long.toString(application.failedRuns()),
                Long.toString(application.preemptions()),
                hasRun ? Text.seconds(application.meanResponseSeconds()) : "-",
                hasRun ? Text.seconds(application.worstResponseSeconds()) : "-",
                Long.toString(application.missedDeadlines()),
                running.isEmpty()
                        ? "waits for " + application.waitsFor()
                        : "job "
                                + running.get(0)
                                + (running.size() > 1
                                        ? " and " + (running.size() - 1) + " more"
                                        : ""));
    }

    /** A row for each reader, and one for a buffer that has none. */
    private static Stream<List<String>> readers(
            BufferView buffer, List<ApplicationView> applications) {
        List<String> own =
                List.of(
                        buffer.id(),
                        buffer.items() + "/" + buffer.limit(),
                        Text.bytes(buffer.bytes()),
                        Long.toString(buffer.arrived()));
        List<List<String>> readers =
                applications.stream()
                        .filter(each -> buffer.id().equals(each.reads()))
                        .map(
                                each ->
                                        Stream.concat(
                                                        Stream.of(each.id()),
                                                        LongStream.of(
                                                                        each.waiting(),
                                                                        each.committed(),
                                                                        each.dropped(),
                                                                        each.setAside(),
                                                                        each.duplicates())
                                                                .mapToObj(Long::toString))
                                                .toList())
                        .toList();
        return (readers.isEmpty()
                        ? List.of(List.of("-", "-", "-", Long.toString(buffer.dropped()), "-", "-"))
                        : readers)
                .stream().map(reader -> Stream.concat(own.stream(), reader.stream()).toList());
    }

    private static String on(List<String> nodes) {
        return nodes.isEmpty() ? "" : " on " + String.join(", ", nodes);
    }
}
