package org.orrery.node.internal;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Job;
import org.orrery.api.model.Names;
import org.orrery.api.model.Profile;
import org.orrery.api.model.TaskId;
import org.orrery.api.transport.Peer;
import org.orrery.engine.mapper.MapperEvent;
import org.orrery.node.internal.guard.Plugins;
import org.orrery.node.internal.home.Home;
import org.orrery.node.internal.messages.Messenger;
import org.orrery.node.internal.transfer.Peers;
import org.orrery.protocol.cluster.Checkup;
import org.orrery.protocol.cluster.ClusterView;
import org.orrery.protocol.cluster.Control;
import org.orrery.protocol.cluster.Control.Log;
import org.orrery.protocol.cluster.EventLog;
import org.orrery.protocol.cluster.Glance;
import org.orrery.protocol.cluster.JobSummary;
import org.orrery.protocol.cluster.JobView;
import org.orrery.protocol.cluster.LinkView;
import org.orrery.protocol.cluster.MissionView;
import org.orrery.protocol.cluster.Refusal;
import org.orrery.protocol.cluster.Refusal.Kind;
import org.orrery.protocol.cluster.ResultFile;
import org.orrery.protocol.cluster.TaskView;
import org.orrery.protocol.cluster.UpgradeView;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.history.Lesson;
import org.orrery.protocol.mission.Mission;
import org.orrery.protocol.model.Upgrade;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Turns users' requests into events for the mapper, and its state into answers. */
@Component
public final class NodeControl implements Control {

    private final Home home;
    private final Plugins plugins;
    private final Peers peers;
    private final Messenger messenger;
    private final MapperHost mapper;
    private final ExecutorHost executor;
    private final Depot depot;
    private final Showcase showcase;
    private final MissionControl missions;
    private final JobControl jobs;

    @Activate
    public NodeControl(
            @Reference Home home,
            @Reference Plugins plugins,
            @Reference Peers peers,
            @Reference Messenger messenger,
            @Reference MapperHost mapper,
            @Reference ExecutorHost executor) {
        this.home = home;
        this.plugins = plugins;
        this.peers = peers;
        this.messenger = messenger;
        this.mapper = mapper;
        this.executor = executor;
        this.depot = new Depot(home);
        this.showcase = new Showcase(home, peers);
        this.jobs = new JobControl(home, peers, depot);
        this.missions = new MissionControl(depot);
    }

    @Override
    public Optional<Peer> mapperElsewhere() throws Refusal {
        if (mapper.tenure().isPresent()) {
            return Optional.empty();
        }
        return Optional.of(
                executor.mapper()
                        .filter(peer -> !peer.urls().isEmpty())
                        .orElseThrow(
                                () ->
                                        new Refusal(
                                                Kind.UNAVAILABLE,
                                                home.node()
                                                        + " hears no mapper"
                                                        + messenger
                                                                .trouble()
                                                                .map(why -> ": " + why)
                                                                .orElse(""))));
    }

    @Override
    public Optional<Peer> elsewhere(String node) throws Refusal {
        if (node.equals(home.node())) {
            return Optional.empty();
        }
        return Optional.of(
                peers.others().stream()
                        .filter(peer -> peer.node().equals(node) && !peer.urls().isEmpty())
                        .findAny()
                        .orElseThrow(
                                () ->
                                        new Refusal(
                                                Kind.UNAVAILABLE,
                                                home.node() + " hears no node '" + node + "'")));
    }

    @Override
    public ClusterView status() throws Refusal {
        Tenure tenure = tenure();
        List<LinkView> links =
                tenure.estimators()
                        .links(
                                tenure.look((views, now) -> views.network()),
                                tenure.look((views, now) -> views.evidence()))
                        .all();
        List<String> problems = new ArrayList<>(tenure.estimators().problems());
        messenger
                .trouble()
                .ifPresent(
                        why ->
                                problems.add(
                                        home.node() + " has no connection to a broker: " + why));
        return tenure.look(
                (views, now) -> views.cluster(plugins.schedulers.names(), links, problems, now));
    }

    @Override
    public JobSummary submit(String id, Job job) throws Refusal {
        return jobs.submit(readyTenure(), id, job);
    }

    @Override
    public JobView job(String id) throws Refusal {
        return jobs.job(tenure(), id);
    }

    @Override
    public Glance glance(String id) throws Refusal {
        Optional<Glance> brief = tenure().patiently((views, now) -> views.brief(id, now));
        return brief.isPresent() ? brief.get() : Glance.of(job(id));
    }

    @Override
    public TaskView task(String job, String task) throws Refusal {
        Optional<TaskView> open =
                tenure().look((views, now) -> views.task(new TaskId(job, task), now));
        return open.isPresent() ? open.get() : job(job).task(task);
    }

    @Override
    public List<ResultFile> results(String job, @Nullable String onlyOfTask) throws Refusal {
        return showcase.results(glance(job).job(), onlyOfTask);
    }

    @Override
    public InputStream open(String job, ResultFile file) throws Refusal {
        return showcase.open(
                file,
                tenure().look((views, now) -> views.holders(Asset.output(job, file.output()))));
    }

    @Override
    public EventLog events(String after) throws Refusal {
        return tenure().look((views, now) -> views.events(after, now));
    }

    @Override
    public JobSummary cancel(String id) throws Refusal {
        return jobs.cancel(readyTenure(), id);
    }

    @Override
    public JobSummary retry(String id, int round) throws Refusal {
        return jobs.retry(readyTenure(), id, round);
    }

    @Override
    public MissionView startMission(Mission mission, Map<String, Job> programs) throws Refusal {
        if (mission.scheduler() != null) {
            requireScheduler(mission.scheduler());
        }
        return missions.start(readyTenure(), mission, programs);
    }

    @Override
    public MissionView stopMission(String name, boolean discard) throws Refusal {
        return missions.stop(readyTenure(), name, discard);
    }

    @Override
    public List<MissionView> missions() throws Refusal {
        return tenure().patiently((views, now) -> views.missions().all(now));
    }

    @Override
    public MissionView trigger(String mission, String event, String request) throws Refusal {
        return missions.trigger(readyTenure(), mission, event, request);
    }

    @Override
    public boolean renewUpload(Digest blob) throws IOException {
        return home.store().renewUpload(blob).isPresent();
    }

    @Override
    public Checkup checkup() throws Refusal {
        return new Checkup(
                home.node(),
                System.getProperty("orrery.version", "unknown"),
                home.settings().linkProfile(),
                rollVersion(),
                messenger.censor().rollsOfOthers(),
                executor.mapper().map(Peer::node).orElse(null),
                messenger.trouble().orElse(null),
                messenger.censor().drops().totals());
    }

    @Override
    public String greet(String roll, @Nullable Peer candidate) throws Refusal {
        try {
            home.passport().adopt(roll);
        } catch (IOException e) {
            throw new Refusal(Kind.INVALID, String.valueOf(e.getMessage()));
        }
        home.passport().locate(Stream.ofNullable(candidate).toList());
        return home.passport().signedRoll();
    }

    @Override
    public long rollVersion() {
        return home.passport().rollVersion();
    }

    @Override
    public void drain(boolean draining) {
        executor.offers().setDraining(draining);
    }

    @Override
    public void retire(String node) throws Refusal {
        Tenure tenure = readyTenure();
        tenure.post(new MapperEvent.NodeRetired(node));
        if (status().nodes().stream().anyMatch(member -> member.id().equals(node))) {
            throw new Refusal(Kind.INVALID, node + " is still heard; stop it first");
        }
    }

    @Override
    public void restore(String node) throws Refusal {
        Tenure tenure = readyTenure();
        tenure.post(new MapperEvent.NodeRestored(node));
        tenure.patiently(
                (views, now) -> {
                    views.requireSafeConduct(node);
                    return node;
                });
    }

    @Override
    public void chooseScheduler(String name) throws Refusal {
        requireScheduler(name);
        readyTenure().post(new MapperEvent.SchedulerChosen(name));
    }

    @Override
    public List<Profile> profiles() throws Refusal {
        return readyTenure().look((views, now) -> views.evidence().profiles());
    }

    @Override
    public void importProfiles(List<Profile> profiles) throws Refusal {
        if (profiles.size() > Lesson.MAX_KEPT) {
            throw new Refusal(
                    Kind.INVALID, "a cluster keeps " + Lesson.MAX_KEPT + " profiles at most");
        }
        Tenure tenure = readyTenure();
        tenure.post(new MapperEvent.ProfilesImported(profiles));
        tenure.patiently(
                (views, now) -> {
                    views.requireSafe(profiles);
                    return profiles;
                });
    }

    @Override
    public synchronized UpgradeView upgrade(String id, Upgrade upgrade) throws Refusal {
        if (!Names.isValid(id)) {
            throw new Refusal(
                    Kind.INVALID, "'" + id + "' cannot be an upgrade's id: " + Names.RULE);
        }
        Tenure tenure = readyTenure();
        Optional<String> refusal =
                tenure.look((views, now) -> views.rollouts().refusal(id, upgrade));
        if (refusal.isPresent()) {
            throw new Refusal(Kind.INVALID, refusal.get());
        }
        depot.requireFile(upgrade);
        tenure.post(new MapperEvent.UpgradeOrdered(id, upgrade));
        return tenure.patiently((views, now) -> views.rollouts().confirmed(id, now));
    }

    @Override
    public UpgradeView cancelUpgrade(String id) throws Refusal {
        Tenure tenure = readyTenure();
        tenure.post(new MapperEvent.UpgradeCancelled(id));
        return tenure.patiently((views, now) -> views.rollouts().confirmed(id, now));
    }

    @Override
    public List<UpgradeView> upgrades() throws Refusal {
        return tenure().patiently((views, now) -> views.rollouts().all(now));
    }

    @Override
    public InputStream log(String job, String assignment, Log log, long offset)
            throws Refusal, IOException {
        return showcase.log(job, assignment, log, offset);
    }

    private void requireScheduler(String name) throws Refusal {
        List<String> installed = plugins.schedulers.names();
        if (!installed.contains(name)) {
            throw new Refusal(
                    Kind.INVALID,
                    "there is no scheduler '"
                            + name
                            + "'; installed: "
                            + String.join(", ", installed));
        }
    }

    private Tenure tenure() throws Refusal {
        return mapper.tenure()
                .orElseThrow(
                        () ->
                                new Refusal(
                                        Kind.UNAVAILABLE,
                                        home.node() + " is no longer the mapper"));
    }

    private Tenure readyTenure() throws Refusal {
        Tenure tenure = tenure();
        return tenure.patiently(
                (views, now) -> {
                    views.requireReady();
                    return tenure;
                });
    }
}
