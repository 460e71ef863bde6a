package org.orrery.transport.broker.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.mqtt.MqttFixedHeader;
import io.netty.handler.codec.mqtt.MqttMessageBuilders;
import io.netty.handler.codec.mqtt.MqttMessageIdVariableHeader;
import io.netty.handler.codec.mqtt.MqttMessageType;
import io.netty.handler.codec.mqtt.MqttPubAckMessage;
import io.netty.handler.codec.mqtt.MqttPublishMessage;
import io.netty.handler.codec.mqtt.MqttQoS;
import io.netty.handler.codec.mqtt.MqttSubscribeMessage;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.Test;

/** The test plays both Moquette and the client. */
public class OutboxTest {
    private static final int MEGABYTE = 1 << 20;

    private final AtomicLong freeBytes = new AtomicLong(Outbox.ROOM_BYTES);

    @Test
    public void moquetteSeesNoQos1AndSoSendsNothingTwiceAndQueuesNothing() {
        var client = new EmbeddedChannel(new Outbox(freeBytes), new Interpreter());

        client.writeInbound(
                MqttMessageBuilders.subscribe()
                        .messageId(1)
                        .addSubscription(MqttQoS.AT_LEAST_ONCE, "data/#")
                        .build());

        assertThat(client.<MqttSubscribeMessage>readInbound().payload().topicSubscriptions())
                .singleElement()
                .satisfies(
                        each ->
                                assertThat(each.qualityOfService())
                                        .isEqualTo(MqttQoS.AT_MOST_ONCE));
    }

    @Test
    public void aClientThatHasStalledGetsHalfOfTheRoomAndAnotherHalfOfTheRest() {
        EmbeddedChannel first = stalledWith(100);
        EmbeddedChannel second = stalledWith(100);

        assertThat(catchUp(first)).isBetween(31, 33);
        assertThat(catchUp(second)).isBetween(15, 17);
        assertThat(freeBytes).hasValue(Outbox.ROOM_BYTES);
    }

    @Test
    public void aClientThatLeavesFreesItsRoom() {
        stalledWith(3).finishAndReleaseAll();

        assertThat(freeBytes).hasValue(Outbox.ROOM_BYTES);
    }

    @Test
    public void messagesAtQos0AreDroppedOnlyWhileTheSocketIsFarBehind() {
        var client = new EmbeddedChannel(new Outbox(freeBytes));

        client.writeOutbound(
                message("map", MqttQoS.AT_MOST_ONCE, Outbox.MAX_UNSENT_BYTES / 2),
                message("briefing", MqttQoS.AT_MOST_ONCE, Outbox.MAX_UNSENT_BYTES),
                message("stale", MqttQoS.AT_MOST_ONCE, 1));
        client.writeOutbound(message("fresh", MqttQoS.AT_MOST_ONCE, 1));

        assertThat(client.outboundMessages())
                .extracting(each -> ((MqttPublishMessage) each).variableHeader().topicName())
                .containsExactly("map", "briefing", "fresh");
    }

    private EmbeddedChannel stalledWith(int megabytes) {
        var client = new EmbeddedChannel(new Outbox(freeBytes));
        for (int i = 0; i < megabytes; i++) {
            client.writeOutbound(message("data/frames", MqttQoS.AT_LEAST_ONCE, MEGABYTE));
        }
        return client;
    }

    /** Acknowledges messages until none is left, and counts them. */
    private static int catchUp(EmbeddedChannel client) {
        int count = 0;
        for (; !client.outboundMessages().isEmpty(); count++) {
            int id = client.<MqttPublishMessage>readOutbound().variableHeader().packetId();
            client.writeInbound(
                    new MqttPubAckMessage(
                            new MqttFixedHeader(
                                    MqttMessageType.PUBACK, false, MqttQoS.AT_MOST_ONCE, false, 0),
                            MqttMessageIdVariableHeader.from(id)));
        }
        return count;
    }

    private static MqttPublishMessage message(String topic, MqttQoS qos, int bytes) {
        return MqttMessageBuilders.publish()
                .topicName(topic)
                .qos(qos)
                .payload(Unpooled.wrappedBuffer(new byte[bytes]))
                .build();
    }
}
