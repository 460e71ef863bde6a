package org.orrery.estimator.tensorflow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.Assume.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.bytedeco.javacpp.Pointer;
import org.junit.After;
import org.junit.Before;
import org.junit.Test;
import org.orrery.estimator.tensorflow.Computation.Feed;
import org.tensorflow.Operand;
import org.tensorflow.exceptions.TFInvalidArgumentException;
import org.tensorflow.op.Ops;
import org.tensorflow.types.TFloat32;

public class ComputationTest {
    private static final int SIDE = 1000;

    private Computation computation;
    private Operand<TFloat32> input;
    private Operand<TFloat32> squares;

    /** Of a matrix of {@link #SIDE} rows with itself, which is two billion operations. */
    private Operand<TFloat32> product;

    @Before
    public void open() throws InterruptedException {
        computation = Computation.open();
        Ops tf = computation.ops();
        input = tf.placeholder(TFloat32.class);
        squares = tf.math.square(input);
        Operand<TFloat32> matrix = tf.reshape(input, tf.array(SIDE, SIDE));
        product = tf.reshape(tf.linalg.matMul(matrix, matrix), tf.array(-1));
    }

    @After
    public void close() {
        computation.close();
    }

    @Test
    public void runsUntilItIsClosed() {
        List<Feed> given = List.of(new Feed(input, new float[] {2, -3}));
        assertThat(computation.atOnce(given, List.of(squares)).get(0)).containsExactly(4, 9);
        assertThat(computation.inBackground(given, List.of(squares)).get(0)).containsExactly(4, 9);

        computation.close();

        assertThatThrownBy(() -> computation.atOnce(given, List.of(squares)))
                .hasMessageContaining("closed");
    }

    @Test
    public void leavesNothingOutsideTheHeapEvenWhenARunFails() {
        List<Feed> given = List.of(new Feed(input, new float[] {1}));
        long before = Pointer.totalCount();

        computation.inBackground(given, List.of(squares));
        assertThatThrownBy(() -> computation.atOnce(given, List.of(product)))
                .isInstanceOf(TFInvalidArgumentException.class);

        assertThat(Pointer.totalCount()).isLessThanOrEqualTo(before);
    }

    @Test
    public void onlyBackgroundWorkGoesToNicerThreadsAndNoOtherThreadIsMadeNicer()
            throws IOException {
        List<Feed> given = List.of(new Feed(input, new float[SIDE * SIDE]));
        int normal = OsThread.at(Path.of("/proc/self")).niceness();
        assumeTrue("this process can be no nicer", normal < 19);
        assertThat(OsThread.all())
                .filteredOn(thread -> thread.niceness() > normal)
                .allMatch(OsThread::isTensorFlows);

        long atFirst = ticksNicerThan(normal);
        for (int i = 0; i < 20; i++) {
            computation.atOnce(given, List.of(product));
        }
        long thereafter = ticksNicerThan(normal);
        for (int i = 0; i < 20; i++) {
            computation.inBackground(given, List.of(product));
        }

        assertThat(ticksNicerThan(normal) - thereafter).isGreaterThan(2 * (thereafter - atFirst));
    }

    private static long ticksNicerThan(int niceness) throws IOException {
        return OsThread.all().stream()
                .filter(thread -> thread.niceness() > niceness)
                .mapToLong(OsThread::ticks)
                .sum();
    }

    /** From a thread's {@code stat}; the ticks are those that it has spent computing. */
    private record OsThread(boolean isTensorFlows, long ticks, int niceness) {
        static OsThread at(Path folder) throws IOException {
            String stat = Files.readString(folder.resolve("stat"));
            String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
            return new OsThread(
                    stat.contains("(orrery-tf)"),
                    Long.parseLong(fields[11]),
                    Integer.parseInt(fields[16]));
        }

        static List<OsThread> all() throws IOException {
            List<OsThread> all = new ArrayList<>();
            try (Stream<Path> folders = Files.list(Path.of("/proc/self/task"))) {
                for (Path folder : folders.toList()) {
                    try {
                        all.add(at(folder));
                    } catch (IOException ended) {
                        // The JVM's compiler threads come and go.
                    }
                }
            }
            return all;
        }
    }
}
