package org.orrery.examples.payload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class PayloadTest {
    @Rule public final TemporaryFolder scratch = new TemporaryFolder();

    @Test
    public void theFilterFindsAnEdgeAndRaisesItsEventOnceThroughACheckpoint() throws Exception {
        Path in = folder();
        Frame step = Frame.black(6, 6, 0, 0);
        IntStream.range(0, 18).forEach(at -> step.set(3 + at % 3, at / 3, 250));
        Files.write(in.resolve("a.pgm"), step.bytes());
        Path events = folder().resolve("events");
        Map<String, String> environment =
                Map.of(
                        "ORRERY_CHECKPOINT",
                        folder().toString(),
                        "ORRERY_EVENTS",
                        events.toString());

        run("filter", in, environment);
        Frame edges = Frame.read(run("filter", in, environment).resolve("a.pgm"));

        assertThat(IntStream.range(0, 6).map(x -> edges.at(x, 3)))
                .containsExactly(0, 0, 0, 255, 255, 0);
        assertThat(events).hasContent("target");
    }

    @Test
    public void theRadarFocusesAReflectorToAPointAndAGangGivesTheSameImage() throws Exception {
        Path in = folder();
        Frame frame = Frame.black(Radar.SIZE, Radar.SIZE, 0, 0);
        frame.set(100, 30, 9);
        Files.write(in.resolve("a.pgm"), frame.bytes());
        Path alone = run("sar", in, Map.of()).resolve("radar.pgm");
        String peers = String.join(",", freePorts(3));

        ExecutorService members = Executors.newCachedThreadPool();
        List<Future<Path>> gang =
                members.invokeAll(
                        IntStream.range(0, 3)
                                .<Callable<Path>>mapToObj(
                                        rank ->
                                                () ->
                                                        run(
                                                                "sar",
                                                                in,
                                                                Map.of(
                                                                        "ORRERY_RANK",
                                                                        "" + rank,
                                                                        "ORRERY_SIZE",
                                                                        "3",
                                                                        "ORRERY_PEERS",
                                                                        peers)))
                                .toList());
        members.shutdown();

        Frame image = Frame.read(alone);
        assertThat(image.at(100, 30)).isEqualTo(200);
        assertThat(
                        IntStream.range(0, Radar.SIZE * Radar.SIZE)
                                .filter(at -> image.at(at % Radar.SIZE, at / Radar.SIZE) > 25))
                .hasSize(1);
        assertThat(gang.get(0).get().resolve("radar.pgm")).hasSameBinaryContentAs(alone);
    }

    @Test
    public void theSurveyFindsTheCamerasObjectOnceThoughTwoFramesShowIt() throws Exception {
        Path frames = folder();
        Camera.shoot(frames, 0, Camera.STRETCH - 1, 1e6);

        List<String> map =
                Files.readAllLines(
                        run("fuse", run("detect", frames, Map.of()), Map.of()).resolve("map.txt"));

        Blob object = Camera.object(0);
        assertThat(map)
                .hasSize(1 + Camera.STRETCH)
                .startsWith(
                        "object at " + object.x() + "," + object.y() + " in 2 frames",
                        "searched frame000000.csv");
    }

    @Test
    public void aMemberPacksItsShareUnderTheItemsNames() throws Exception {
        Path frames = folder();
        Camera.shoot(frames, 1, 3, 1e6);

        try (ZipFile zip =
                new ZipFile(
                        run("compress", frames, Map.of("ORRERY_RANK", "0", "ORRERY_SIZE", "2"))
                                .resolve("part0.zip")
                                .toFile())) {
            assertThat(zip.stream().map(ZipEntry::getName))
                    .containsExactly("frame000001.pgm", "frame000003.pgm");
            assertThat(zip.getInputStream(zip.getEntry("frame000003.pgm")))
                    .hasBinaryContent(Camera.frame(3).bytes());
        }
    }

    @Test
    public void aFrameThatIsCutShortIsRefusedByName() throws Exception {
        Path in = folder();
        Files.write(in.resolve("half.pgm"), Arrays.copyOf(Camera.frame(1).bytes(), 500));
        ByteArrayOutputStream err = new ByteArrayOutputStream();

        assertThat(
                        Main.run(
                                List.of("filter", in.toString(), folder().toString()),
                                Map.of(),
                                new PrintStream(err, true, UTF_8)))
                .isEqualTo(2);
        assertThat(err.toString(UTF_8)).contains("half.pgm does not hold the 160 by 120 pixels");
    }

    private Path run(String command, Path in, Map<String, String> environment) throws Exception {
        Path out = folder();
        assertThat(
                        Main.run(
                                List.of(command, in.toString(), out.toString()),
                                environment,
                                System.err))
                .isZero();
        return out;
    }

    private synchronized Path folder() throws IOException {
        return scratch.newFolder().toPath();
    }

    /** All are held at once, so that they differ. */
    private static List<String> freePorts(int count) throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return Stream.concat(
                            Stream.of("127.0.0.1:" + socket.getLocalPort()),
                            count > 1 ? freePorts(count - 1).stream() : Stream.empty())
                    .toList();
        }
    }
}
