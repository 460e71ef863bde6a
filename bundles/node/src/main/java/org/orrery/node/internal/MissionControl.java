package org.orrery.node.internal;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.orrery.api.model.Job;
import org.orrery.api.model.Names;
import org.orrery.engine.mapper.Admission;
import org.orrery.engine.mapper.MapperEvent;
import org.orrery.formats.wire.JobCodec;
import org.orrery.protocol.cluster.MissionView;
import org.orrery.protocol.cluster.Refusal;
import org.orrery.protocol.cluster.Refusal.Kind;
import org.orrery.protocol.history.MissionRecord;
import org.orrery.protocol.mission.Application;
import org.orrery.protocol.mission.Mission;

/**
 * Turns users' requests about missions into events for a mapper that is ready, and its state into
 * answers.
 */
final class MissionControl {
    private final Depot depot;

    MissionControl(Depot depot) {
        this.depot = depot;
    }

    MissionView start(Tenure tenure, Mission mission, Map<String, Job> jobs) throws Refusal {
        if (!jobs.keySet()
                .equals(
                        mission.applications().stream()
                                .map(Application::id)
                                .collect(Collectors.toSet()))) {
            throw new Refusal(
                    Kind.INVALID,
                    "a mission needs a job for each of its applications, and no other");
        }
        for (Application application : mission.applications()) {
            Job job = requireNonNull(jobs.get(application.id()));
            Optional<String> refusal = Admission.refusal(job);
            if (refusal.isPresent()) {
                throw new Refusal(
                        Kind.INVALID, "application " + application.id() + ": " + refusal.get());
            }
            depot.requireFiles(job);
        }
        synchronized (depot.admission) {
            admit(tenure, mission, jobs);
        }
        return tenure.patiently((views, now) -> views.missions().confirmed(mission.name(), now));
    }

    MissionView stop(Tenure tenure, String name, boolean discard) throws Refusal {
        tenure.post(new MapperEvent.MissionStopped(name, discard));
        return tenure.patiently((views, now) -> views.missions().confirmed(name, now));
    }

    MissionView trigger(Tenure tenure, String mission, String event, String request)
            throws Refusal {
        if (!Names.isValid(request)) {
            throw new Refusal(
                    Kind.INVALID, "'" + request + "' cannot name a request: " + Names.RULE);
        }
        tenure.look(
                (views, now) -> {
                    views.missions().requireListener(mission, event);
                    return event;
                });
        tenure.post(new MapperEvent.Triggered(mission, event, request));
        return tenure.patiently((views, now) -> views.missions().triggered(mission, request, now));
    }

    private void admit(Tenure tenure, Mission mission, Map<String, Job> jobs) throws Refusal {
        tenure.look(
                (views, now) -> {
                    views.missions().requireAdmissible(mission);
                    return mission;
                });
        Depot.requireRoom(
                tenure,
                "the mission",
                mission.applications().stream()
                        .mapToLong(
                                each ->
                                        each.parallel()
                                                * Admission.heapBytes(
                                                        requireNonNull(jobs.get(each.id()))))
                        .sum());
        Map<String, MissionRecord.Program> programs = new HashMap<>();
        for (Map.Entry<String, Job> job : jobs.entrySet()) {
            programs.put(
                    job.getKey(),
                    MissionRecord.Program.of(
                            job.getValue(), depot.store(JobCodec.encode(job.getValue()))));
        }
        tenure.post(new MapperEvent.MissionStarted(mission, programs));
    }
}
