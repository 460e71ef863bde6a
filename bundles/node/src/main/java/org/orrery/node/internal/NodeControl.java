package org.orrery.node.internal;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.Dictionary;
import java.util.List;
import java.util.Optional;
import org.orrery.api.adapter.Handle;
import org.orrery.api.cluster.ClusterView;
import org.orrery.api.cluster.Control;
import org.orrery.api.cluster.JobSummary;
import org.orrery.api.cluster.JobView;
import org.orrery.api.cluster.Refusal;
import org.orrery.api.cluster.Refusal.Kind;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Job;
import org.orrery.api.model.Names;
import org.orrery.api.transport.Peer;
import org.orrery.engine.mapper.Admission;
import org.orrery.engine.mapper.MapperEvent;
import org.orrery.formats.wire.JobCodec;
import org.osgi.service.cm.Configuration;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Turns users' requests into events for the mapper, and its state into answers. */
@Component
public final class NodeControl implements Control {
    private final Home home;
    private final Plugins plugins;
    private final Messenger messenger;
    private final MapperHost mapper;
    private final ExecutorHost executor;
    private final ConfigurationAdmin configurations;

    @Activate
    public NodeControl(
            @Reference Home home,
            @Reference Plugins plugins,
            @Reference Messenger messenger,
            @Reference MapperHost mapper,
            @Reference ExecutorHost executor,
            @Reference ConfigurationAdmin configurations) {
        this.home = home;
        this.plugins = plugins;
        this.messenger = messenger;
        this.mapper = mapper;
        this.executor = executor;
        this.configurations = configurations;
    }

    @Override
    public Optional<String> mapperElsewhere() throws Refusal {
        if (home.isMapper()) {
            return Optional.empty();
        }
        Optional<String> url = executor.mapper().map(Peer::url);
        if (url.isEmpty()) {
            throw new Refusal(
                    Kind.UNAVAILABLE,
                    home.node()
                            + " has heard no mapper"
                            + messenger.trouble().map(why -> ": " + why).orElse(""));
        }
        return url;
    }

    @Override
    public ClusterView status() throws Refusal {
        List<String> problems =
                messenger
                        .trouble()
                        .map(why -> home.node() + " has no connection to the broker: " + why)
                        .stream()
                        .toList();
        return mapper.look(
                (views, now) -> views.cluster(plugins.schedulers.names(), problems, now));
    }

    @Override
    public synchronized JobSummary submit(String id, Job job) throws Refusal {
        if (!Names.isValid(id)) {
            throw new Refusal(Kind.INVALID, "'" + id + "' cannot be a job's id: " + Names.RULE);
        }
        Optional<String> refusal = Admission.refusal(job).or(() -> missingFile(job));
        if (refusal.isPresent()) {
            throw new Refusal(Kind.INVALID, refusal.get());
        }
        requireRoom(id, job);
        byte[] definition = JobCodec.encode(job);
        Digest digest = Digest.of(definition);
        try {
            home.put(digest, new ByteArrayInputStream(definition));
        } catch (IOException e) {
            throw new Refusal(
                    Kind.UNAVAILABLE, home.node() + " cannot store the job: " + e.getMessage());
        }
        mapper.post(new MapperEvent.JobSubmitted(id, job, digest));
        return summary(id);
    }

    @Override
    public JobView job(String id) throws Refusal {
        return mapper.look((views, now) -> views.job(id, now)).orElseThrow(() -> unknown(id));
    }

    @Override
    public JobSummary cancel(String id) throws Refusal {
        mapper.post(new MapperEvent.JobCancelled(id));
        return summary(id);
    }

    @Override
    public void chooseScheduler(String name) throws Refusal {
        List<String> installed = plugins.schedulers.names();
        if (!installed.contains(name)) {
            throw new Refusal(
                    Kind.INVALID,
                    "there is no scheduler '"
                            + name
                            + "'; installed: "
                            + String.join(", ", installed));
        }
        try {
            // The setting makes the choice outlast a restart, and the event makes it count at once.
            Configuration configuration = configurations.getConfiguration(MapperHost.PID, null);
            Dictionary<String, Object> properties = configuration.getProperties();
            properties.put("scheduler", name);
            configuration.update(properties);
        } catch (IOException e) {
            throw new Refusal(
                    Kind.UNAVAILABLE, home.node() + " cannot save the setting: " + e.getMessage());
        }
        mapper.post(new MapperEvent.SchedulerChosen(name));
    }

    @Override
    public InputStream log(String assignment, Log log) throws Refusal, IOException {
        if (!Names.isValid(assignment)
                || !Files.isDirectory(home.folder().attempt(assignment).folder())) {
            throw new Refusal(Kind.UNKNOWN, home.node() + " has no attempt '" + assignment + "'");
        }
        Handle attempt = home.folder().attempt(assignment);
        try {
            return Files.newInputStream(log == Log.STDOUT ? attempt.stdout() : attempt.stderr());
        } catch (NoSuchFileException nothingWritten) {
            return InputStream.nullInputStream();
        }
    }

    private JobSummary summary(String id) throws Refusal {
        return mapper.look((views, now) -> views.summary(id, now)).orElseThrow(() -> unknown(id));
    }

    /** A job that the heap cannot hold would end this node, and every other job with it. */
    private void requireRoom(String id, Job job) throws Refusal {
        long heap = Runtime.getRuntime().maxMemory();
        long needed = Admission.heapBytes(job);
        long taken = mapper.look((views, now) -> views.heapBytesOfOthers(id));
        if (needed + taken > heap) {
            throw new Refusal(
                    Kind.INVALID,
                    "the job needs about %d MB of the mapper's heap, and %d MB are free; %srun 'down', and then 'up' with ORRERY_NODE_OPTS=-Xmx%dm"
                            .formatted(
                                    needed >> 20,
                                    (heap - taken) >> 20,
                                    needed > heap ? "" : "wait for other jobs to end, or ",
                                    (needed + taken) >> 19));
        }
    }

    private Optional<String> missingFile(Job job) {
        return job.files().entrySet().stream()
                .filter(file -> !home.store().holds(file.getValue().digest()))
                .map(file -> "the file " + file.getKey() + " has not been uploaded")
                .findFirst();
    }

    private static Refusal unknown(String job) {
        return new Refusal(Kind.UNKNOWN, "there is no job '" + job + "'");
    }
}
