package org.orrery.estimator.tensorflow.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.tensorflow.Graph;
import org.tensorflow.Session;
import org.tensorflow.proto.ConfigProto;
import org.tensorflow.proto.GraphOptions;
import org.tensorflow.proto.RewriterConfig;
import org.tensorflow.proto.ThreadPoolOptionProto;

/**
 * Starts TensorFlow's own threads, which last as long as the process, and lowers their priority.
 * They run no Java, so however long they wait for a core they hold up no safepoint.
 */
public final class NativeThreads {
    private static final Logger LOG = LoggerFactory.getLogger(NativeThreads.class);

    /** Linux keeps 15 bytes of a thread's name. */
    private static final String NAME = "orrery-tf";

    /**
     * Leaves them a tenth of a busy core, unless Linux shares that among sessions first. At 19, a
     * busy node would hardly finish a model.
     */
    private static final int NICER_BY = 10;

    private static final int NICEST = 19;

    /** In /proc/PID/stat, counted from the field after the command's name. */
    private static final int NICE_FIELD = 16;

    private static boolean started;

    private NativeThreads() {}

    /** What has a session use these threads and start no others. */
    public static ConfigProto configuration() {
        return ConfigProto.newBuilder()
                .setIntraOpParallelismThreads(1)
                .addSessionInterOpThreadPool(
                        ThreadPoolOptionProto.newBuilder().setNumThreads(1).setGlobalName(NAME))
                // The optimiser would work on the caller's thread, and at its priority.
                .setGraphOptions(
                        GraphOptions.newBuilder()
                                .setRewriteOptions(
                                        RewriterConfig.newBuilder().setDisableMetaOptimizer(true)))
                .build();
    }

    /** Does nothing once it has succeeded. */
    public static synchronized void start() throws InterruptedException {
        if (started) {
            return;
        }
        // A thread inherits the name of the one that starts it, and is known by that afterwards.
        FutureTask<Boolean> start = new FutureTask<>(NativeThreads::startAndLower);
        Thread parent = new Thread(start, NAME);
        parent.setDaemon(true);
        parent.start();
        try {
            started = start.get();
        } catch (ExecutionException e) {
            throw new IllegalStateException("TensorFlow does not start: " + e.getCause(), e);
        }
    }

    private static boolean startAndLower() throws InterruptedException {
        try (Graph graph = new Graph()) {
            new Session(graph, configuration()).close();
        }
        try {
            renice(namesakes(), Math.min(NICEST, ownNiceness() + NICER_BY));
        } catch (IOException e) {
            LOG.warn("TensorFlow runs at normal priority: {}", e.getMessage());
        }
        return true;
    }

    /** The ids of the other threads that have this one's name. */
    private static List<String> namesakes() throws IOException {
        Path own = Path.of("/proc/thread-self").toRealPath();
        List<String> ids = new ArrayList<>();
        try (DirectoryStream<Path> threads = Files.newDirectoryStream(own.getParent())) {
            for (Path thread : threads) {
                if (!thread.equals(own) && isNamesake(thread)) {
                    ids.add(thread.getFileName().toString());
                }
            }
        }
        return ids;
    }

    private static boolean isNamesake(Path thread) {
        try {
            return Files.readString(thread.resolve("comm"), ISO_8859_1).strip().equals(NAME);
        } catch (IOException ended) {
            return false;
        }
    }

    private static int ownNiceness() throws IOException {
        String stat = Files.readString(Path.of("/proc/thread-self/stat"), ISO_8859_1);
        return Integer.parseInt(
                stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1)[NICE_FIELD]);
    }

    private static void renice(List<String> threads, int niceness)
            throws IOException, InterruptedException {
        if (threads.isEmpty()) {
            throw new IOException("none of its threads was found");
        }
        List<String> command = new ArrayList<>(List.of("renice", Integer.toString(niceness), "-p"));
        command.addAll(threads);
        Process renice = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(renice.getInputStream().readAllBytes(), ISO_8859_1);
        if (renice.waitFor() != 0) {
            throw new IOException(output.strip());
        }
    }
}
