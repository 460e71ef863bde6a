package org.orrery.estimator.tensorflow;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.orrery.estimator.tensorflow.internal.NativeLibraries;
import org.orrery.estimator.tensorflow.internal.NativeThreads;
import org.tensorflow.Graph;
import org.tensorflow.Operand;
import org.tensorflow.Result;
import org.tensorflow.Session;
import org.tensorflow.ndarray.Shape;
import org.tensorflow.ndarray.buffer.DataBuffers;
import org.tensorflow.op.Ops;
import org.tensorflow.proto.RunOptions;
import org.tensorflow.types.TFloat32;

/**
 * A graph and the session that runs it, both outside the heap. Vectors go in and come out as
 * arrays, so no tensor outlives a run. Any number of threads may run it.
 *
 * <p>Open one before touching any other class of TensorFlow's, which would look for its libraries
 * in the wrong place.
 */
public final class Computation implements AutoCloseable {
    private static final int BACKGROUND_POOL = 0;

    /** What TensorFlow takes, in place of a pool's number, for no pool at all. */
    private static final int CALLING_THREAD = -1;

    private final Graph graph = new Graph();
    private final Session session = new Session(graph, NativeThreads.configuration());
    private final ReadWriteLock use = new ReentrantReadWriteLock();
    private boolean closed;

    private Computation() {}

    /**
     * An empty graph. The first in a JVM takes seconds.
     *
     * @throws IllegalStateException if TensorFlow cannot run on this machine
     */
    public static Computation open() throws InterruptedException {
        NativeLibraries.load();
        NativeThreads.start();
        return new Computation();
    }

    /** Adds operations to the graph. */
    public Ops ops() {
        return Ops.create(graph);
    }

    /** For long work. All of it in this JVM takes turns on one thread of low priority. */
    public List<float[]> inBackground(List<Feed> given, List<Operand<TFloat32>> wanted) {
        return run(BACKGROUND_POOL, given, wanted);
    }

    /** For short work that someone waits for. It runs on the caller's thread. */
    public List<float[]> atOnce(List<Feed> given, List<Operand<TFloat32>> wanted) {
        return run(CALLING_THREAD, given, wanted);
    }

    private List<float[]> run(int pool, List<Feed> given, List<Operand<TFloat32>> wanted) {
        List<TFloat32> tensors = new ArrayList<>();
        use.readLock().lock();
        try {
            if (closed) {
                throw new IllegalStateException("the computation has been closed");
            }
            Session.Runner runner =
                    session.runner()
                            .setOptions(RunOptions.newBuilder().setInterOpThreadPool(pool).build());
            for (Feed feed : given) {
                TFloat32 tensor =
                        TFloat32.tensorOf(
                                Shape.of(feed.values().length),
                                DataBuffers.of(feed.values(), true, false));
                tensors.add(tensor);
                runner.feed(feed.placeholder(), tensor);
            }
            wanted.forEach(runner::fetch);
            try (Result result = runner.run()) {
                List<float[]> outputs = new ArrayList<>();
                result.forEach(output -> outputs.add(toArray((TFloat32) output.getValue())));
                return outputs;
            }
        } finally {
            tensors.forEach(TFloat32::close);
            use.readLock().unlock();
        }
    }

    private static float[] toArray(TFloat32 tensor) {
        float[] values = new float[Math.toIntExact(tensor.size())];
        tensor.copyTo(DataBuffers.of(values, false, false));
        return values;
    }

    /** Waits for the runs that are under way. Later ones fail. */
    @Override
    public void close() {
        use.writeLock().lock();
        try {
            closed = true;
            session.close();
            graph.close();
        } finally {
            use.writeLock().unlock();
        }
    }

    /** The vector that a placeholder stands for in one run. */
    public record Feed(Operand<TFloat32> placeholder, float[] values) {}
}
