package org.orrery.adapter.process.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.orrery.api.PluginName;
import org.orrery.api.adapter.Adapter;
import org.orrery.api.adapter.Handle;
import org.orrery.api.adapter.Launch;
import org.orrery.api.model.Resources;
import org.orrery.api.transport.MessageBus.Listener;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.metatype.annotations.Designate;
import org.slf4j.LoggerFactory;

/** Runs attempts as local processes. */
@Component(service = Adapter.class, configurationPid = "org.orrery.adapter.process")
@Designate(ocd = Settings.class)
@PluginName("process")
public final class ProcessAdapter implements Adapter {
    static final String THREAD_NAME = "orrery-process-watch";
    private static final long MAX_DEACTIVATION_SECONDS = 5;

    /** Supervisors that were started here and await their listener. */
    private final Map<Handle, Supervisor> unattached = new ConcurrentHashMap<>();

    /** Holds an attempt once for each call to {@link #stop} that is under way. */
    private final Queue<Handle> stopping = new ConcurrentLinkedQueue<>();

    /** A thread for each attached attempt, so the node's slots limit them. */
    private final ExecutorService watches = Executors.newCachedThreadPool(ProcessAdapter::daemon);

    private final Spawner spawner = new Spawner(System.getenv(), watches);

    private volatile long logLimitBytes = Settings.DEFAULT_LOG_LIMIT_BYTES;
    private volatile long leftoverGraceMillis = Settings.DEFAULT_LEFTOVER_GRACE_MILLIS;
    private volatile Wrapper wrapper = Wrapper.NONE;

    @Activate
    @Modified
    void configure(Settings settings) {
        logLimitBytes = Math.max(Settings.MIN_LOG_LIMIT_BYTES, settings.logLimitBytes());
        leftoverGraceMillis = Math.max(0, settings.leftoverGraceMillis());
        wrapper = new Wrapper(settings.wrapper());
    }

    @Deactivate
    void deactivate() throws InterruptedException {
        watches.shutdownNow();
        spawner.kennel().dismissAll();
        if (!watches.awaitTermination(MAX_DEACTIVATION_SECONDS, TimeUnit.SECONDS)) {
            LoggerFactory.getLogger(ProcessAdapter.class).warn("A listener has not returned");
        }
    }

    @Override
    public Resources resources() {
        try {
            int cores = Runtime.getRuntime().availableProcessors();
            return new Resources(cores, Proc.memoryBytes(), Map.of());
        } catch (IOException e) {
            throw new UncheckedIOException("the process adapter needs Linux's /proc", e);
        }
    }

    @Override
    public void start(Handle handle, Launch launch) throws IOException {
        unattached.put(handle, spawner.spawn(handle, launch, logLimitBytes, wrapper));
    }

    @Override
    public void attach(Handle handle, Listener listener) throws IOException {

        Supervisor child = unattached.remove(handle);
        Watch watch =
                new Watch(
                        handle,
                        child != null ? child : Supervisor.Adopted.find(Mark.of(handle)),
                        Duration.ofMillis(leftoverGraceMillis),
                        () -> stopping.contains(handle),
                        listener);
        try {
            watches.execute(watch);
        } catch (RejectedExecutionException e) {
            throw new IOException("the process adapter has been deactivated", e);
        }
    }

    @Override
    public void stop(Handle handle, Duration grace) throws IOException, InterruptedException {
        unattached.remove(handle);
        stopping.add(handle);
        spawner.kennel().dismissResting();
        try {
            Sweep.run(Mark.of(handle), grace);
        } finally {
            stopping.remove(handle);
        }
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, THREAD_NAME);
        thread.setDaemon(true);
        return thread;
    }
}
