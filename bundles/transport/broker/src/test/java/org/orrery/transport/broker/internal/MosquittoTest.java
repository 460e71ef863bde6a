package org.orrery.transport.broker.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.awaitility.Awaitility.await;
import static org.junit.Assume.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.After;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.orrery.api.host.Role;
import org.orrery.api.transport.MessageBus;
import org.orrery.authority.Authority;
import org.orrery.authority.MosquittoFolder;
import org.orrery.security.Roll;
import org.orrery.transport.mqtt.internal.MqttBus;
import org.orrery.transport.mqtt.internal.MqttSettings;
import org.osgi.util.converter.Converters;

/** Missions' topics on a Mosquitto with the settings that {@code init --broker} writes. */
public class MosquittoTest {
    private static final Path PROGRAM = Path.of("/usr/sbin/mosquitto");

    @Rule public final TemporaryFolder folders = new TemporaryFolder();

    private final Ear ear = new Ear();
    private Process mosquitto;
    private Holder camera;
    private MqttBus bus;

    @Before
    public void startMosquitto() throws IOException {
        assumeTrue("Mosquitto is not installed", Files.isExecutable(PROGRAM));
        int port = Holder.freePort();
        Path cluster = folders.newFolder().toPath();
        Authority authority =
                Authority.found(
                        cluster, Roll.first("lan").withLinks("lan", "ssl://127.0.0.1:" + port));
        Holder node = new Holder(folders, authority, "n2", Role.WORKER, port);
        camera = new Holder(folders, authority, "camera", Role.SENSOR, port);
        Path folder = MosquittoFolder.update(authority, cluster).orElseThrow();
        Path settings = folder.resolve("mosquitto.conf");
        Files.writeString(
                settings,
                Files.readString(settings)
                        .replace("listener " + port, "listener " + port + " 127.0.0.1"));
        Path log = folder.resolve("log");
        mosquitto =
                new ProcessBuilder(PROGRAM.toString(), "-c", "mosquitto.conf")
                        .directory(folder.toFile())
                        .redirectErrorStream(true)
                        .redirectOutput(log.toFile())
                        .start();
        bus =
                new MqttBus(
                        node,
                        Converters.standardConverter().convert(Map.of()).to(MqttSettings.class));
        await().atMost(30, SECONDS)
                .untilAsserted(() -> assertThat(log).content().contains(" running"));
    }

    @After
    public void stopMosquitto() throws InterruptedException {
        if (mosquitto != null) {
            bus.close();
            mosquitto.destroyForcibly().waitFor();
        }
    }

    @Test
    public void aRetainedMessageIsAnItemUnlessItIsFromBefore() throws Exception {
        try (var sensor = new ScriptedClient(camera)) {
            sensor.publish(ScriptedClient.RETAIN, "data/📷", "stale");
            bus.subscribeOutside(MosquittoFolder.OUTSIDE_TOPICS, ear);
            assertThat(ear.next()).isEqualTo("connected");

            sensor.publish(ScriptedClient.RETAIN, "data/x", "fresh");

            assertThat(ear.next()).isEqualTo("data/x: fresh");
        }
    }

    @Test
    public void aDeliveryThatItWouldDropInSilenceIsRefused() throws Exception {
        bus.subscribeOutside("data", ear);
        assertThat(ear.next()).isEqualTo("connected");

        assertThatIOException()
                .isThrownBy(() -> bus.publishOutside("database", new byte[1]))
                .withMessageContaining("must start with data/");
        bus.publishOutside("data", "fine".getBytes(UTF_8));

        assertThat(ear.next()).isEqualTo("data: fine");
    }

    @Test
    public void andSoIsAFilterThatWouldNeverHearAnything() throws Exception {
        bus.subscribeOutside("sensors/#", ear);

        assertThat(ear.next()).contains("must start with data/");
    }

    private static final class Ear implements MessageBus.Listener {
        private final BlockingQueue<String> heard = new LinkedBlockingQueue<>();

        String next() throws InterruptedException {
            return heard.poll(30, SECONDS);
        }

        @Override
        public void received(String topic, byte[] payload) {
            heard.add(topic + ": " + new String(payload, UTF_8));
        }

        @Override
        public void connected() {
            heard.add("connected");
        }

        @Override
        public void disconnected(String reason) {
            heard.add(reason);
        }
    }
}
