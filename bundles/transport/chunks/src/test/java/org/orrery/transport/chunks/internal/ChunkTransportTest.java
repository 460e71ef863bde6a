package org.orrery.transport.chunks.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToIntBiFunction;
import org.junit.After;
import org.junit.Before;
import org.junit.Test;
import org.orrery.api.host.Mail;
import org.orrery.api.model.Digest;
import org.orrery.api.transport.Peer;
import org.orrery.api.transport.Unreachable;
import org.orrery.kit.DataTransportContract;
import org.orrery.kit.MemoryBlobs;
import org.osgi.util.converter.Converters;

/** n1 fetches from n2, by a mail that the test can spoil. */
public class ChunkTransportTest extends DataTransportContract {
    private final Map<String, BlockingQueue<Mail.Letter>> boxes = new ConcurrentHashMap<>();
    private final List<ChunkTransport> nodes = new ArrayList<>();
    private final byte[] bytes = new byte[20 * Note.CHUNK_BYTES + 1];
    private final ByteArrayOutputStream sink = new ByteArrayOutputStream();

    /** How many copies of a letter arrive, by its sender and its addressee. */
    private volatile ToIntBiFunction<String, String> copies = (from, to) -> 1;

    private Digest blob;

    @Before
    public void start() {
        new Random(1).nextBytes(bytes);
        blob = peersStore.add(bytes);
        for (String node : List.of("n1", "n2", "n3")) {
            boxes.put(node, new LinkedBlockingQueue<>());
            nodes.add(
                    new ChunkTransport(
                            node,
                            name -> new Box(node),
                            node.equals("n2") ? peersStore : new MemoryBlobs(),
                            settings(120)));
        }
    }

    @After
    public void stop() {
        nodes.forEach(ChunkTransport::close);
    }

    @Override
    protected ChunkTransport transport() {
        return nodes.get(0);
    }

    @Override
    protected Peer peer() {
        return new Peer("n2", List.of());
    }

    @Test
    public void lettersThatAreLostOrRepeatedChangeNothing() throws IOException {
        AtomicInteger letters = new AtomicInteger();
        copies =
                (from, to) ->
                        switch (letters.incrementAndGet() % 17) {
                            case 0 -> 0;
                            case 3, 8 -> 2;
                            default -> 1;
                        };
        transport().fetch(peer(), blob, 0, sink);
        assertThat(sink.toByteArray()).isEqualTo(bytes);
    }

    @Test
    public void nodesWithNoBrokerInCommonGoThroughAThird() throws IOException {
        copies = (from, to) -> from.equals("n3") || to.equals("n3") ? 1 : 0;
        transport().fetchThrough(new Peer("n3", List.of()), "n2", blob, 0, sink);
        assertThat(sink.toByteArray()).isEqualTo(bytes);
    }

    @Test
    public void aPeerThatIsSilentIsUnreachableAndKeepsNoRoomInTheWindow() throws IOException {
        copies = (from, to) -> 0;
        transport().configure(settings(0.1));
        for (int i = 0; i <= Window.CHUNKS; i++) {
            assertThatThrownBy(() -> transport().fetch(peer(), blob, 0, sink))
                    .isInstanceOf(Unreachable.class)
                    .hasMessage("node n2 does not answer through a broker");
        }
        copies = (from, to) -> 1;
        transport().configure(settings(120));
        transport().fetch(peer(), blob, 0, sink);
        assertThat(sink.toByteArray()).isEqualTo(bytes);
    }

    @Test
    public void lettersOfNonsenseOrOfALaterVersionAreIgnored() throws IOException {
        Random random = new Random(2);
        for (int i = 0; i < 500; i++) {
            byte[] text = new Note("n1", "n2", i, new Note.Request(blob, 0)).text();
            text[random.nextInt(text.length)] = (byte) random.nextInt();
            boxes.get("n2")
                    .add(
                            new Mail.Letter(
                                    "n1", Arrays.copyOf(text, text.length - random.nextInt(2))));
        }
        transport().fetch(peer(), blob, 0, sink);
        assertThat(sink.toByteArray()).isEqualTo(bytes);
    }

    private static ChunkSettings settings(double seconds) {
        return Converters.standardConverter()
                .convert(Map.of("answerTimeoutSeconds", seconds, "silenceTimeoutSeconds", seconds))
                .to(ChunkSettings.class);
    }

    private final class Box implements Mail.Box {
        private final String node;

        Box(String node) {
            this.node = node;
        }

        @Override
        public void send(String to, byte[] text) {
            assertThat(text.length).isLessThanOrEqualTo(Mail.MAX_BYTES);
            for (int left = copies.applyAsInt(node, to);
                    left > 0 && boxes.containsKey(to);
                    left--) {
                boxes.get(to).add(new Mail.Letter(node, text));
            }
        }

        @Override
        public Optional<Mail.Letter> take(Duration limit) throws InterruptedException {
            return Optional.ofNullable(boxes.get(node).poll(limit.toNanos(), TimeUnit.NANOSECONDS));
        }

        @Override
        public void close() {}
    }
}
