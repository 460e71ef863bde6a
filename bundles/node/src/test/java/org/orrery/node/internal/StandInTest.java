package org.orrery.node.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.orrery.api.adapter.Adapter;
import org.orrery.api.model.Digest;
import org.orrery.api.transport.DataTransport;
import org.orrery.api.transport.Peer;
import org.orrery.node.internal.attempt.AdapterChoice;
import org.orrery.node.internal.guard.Plugin;
import org.orrery.node.internal.guard.PluginSet;
import org.orrery.node.internal.transfer.Peers;
import org.orrery.store.FileStore;

/** A faulty transport or adapter, beside one that works. */
public class StandInTest {
    private static final byte[] BYTES = "all of a blob".getBytes(UTF_8);
    private static final Digest BLOB = Digest.of(BYTES);

    @Rule public final TemporaryFolder temporary = new TemporaryFolder();

    private final PluginSet<DataTransport> transports = new PluginSet<>("transport");
    private final List<Long> offsets = new CopyOnWriteArrayList<>();

    /** Fetches the blob, with this transport ranking above a sound one. */
    private void fetchBeside(DataTransport faulty, Duration patience) throws IOException {
        transports.add("faulty", new Plugin<>("faulty", 1, () -> faulty));
        DataTransport sound =
                (peer, digest, offset, sink) -> {
                    offsets.add(offset);
                    sink.write(BYTES, (int) offset, BYTES.length - (int) offset);
                };
        transports.add("sound", new Plugin<>("sound", 0, () -> sound));
        FileStore store = new FileStore(temporary.newFolder().toPath());
        new Peers(transports, "n1", patience)
                .ask(
                        List.of(new Peer("n2", List.of())),
                        source -> {
                            store.fetchBlob(BLOB, source);
                            return true;
                        });
        assertThat(store.open(BLOB, 0)).hasBinaryContent(BYTES);
    }

    @Test
    public void aTransferGoesOnFromWhereARemovedTransportLeftIt() throws IOException {
        fetchBeside(
                (peer, digest, offset, sink) -> {
                    sink.write(BYTES, 0, 6);
                    transports.remove("faulty");
                    throw new IllegalStateException("it has been deactivated");
                },
                Plugin.PROMPTLY);
        assertThat(offsets).containsExactly(6L);
    }

    @Test
    public void aTransportThatHangsIsSetAside() throws IOException {
        CompletableFuture<Void> never = new CompletableFuture<>();
        fetchBeside((peer, digest, offset, sink) -> never.join(), Duration.ofSeconds(2));
        never.complete(null);
        assertThat(transports.notices())
                .containsExactly(
                        "the transport faulty is set aside: it did not answer within 2.0 s");
        assertThat(transports.inTurn()).extracting(Plugin::name).containsExactly("sound", "faulty");
    }

    @Test
    public void oneThatSpoilsTheBytesIsToo() throws IOException {
        fetchBeside(
                (peer, digest, offset, sink) -> sink.write(new byte[BYTES.length]),
                Plugin.PROMPTLY);
        assertThat(transports.notices())
                .singleElement()
                .asString()
                .contains("faulty is set aside: what it brought");
    }

    @Test
    public void theLastAdapterThatWorkedStandsInForOneThatIsSetAside() {
        PluginSet<Adapter> adapters = new PluginSet<>("adapter");
        AdapterChoice choice = new AdapterChoice(adapters);
        for (String name : List.of("old", "untried", "new")) {
            adapters.add(name, new Plugin<>(name, 0, () -> null));
        }
        choice.hasWorked(choice.pick("old").orElseThrow());
        choice.hasWorked(choice.pick("new").orElseThrow());
        choice.pick("new").orElseThrow().setAside("it threw");
        assertThat(choice.pick("new").map(Plugin::name)).hasValue("old");
        assertThat(choice.pick("absent")).isEmpty();
    }
}
