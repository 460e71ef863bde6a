package org.orrery.transport.broker.internal;

import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.handler.codec.mqtt.MqttFixedHeader;
import io.netty.handler.codec.mqtt.MqttMessageType;
import io.netty.handler.codec.mqtt.MqttPubAckMessage;
import io.netty.handler.codec.mqtt.MqttPublishMessage;
import io.netty.handler.codec.mqtt.MqttPublishVariableHeader;
import io.netty.handler.codec.mqtt.MqttQoS;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Bounds what waits for one client. Messages at QoS 1, which are missions' items, go out a few at a
 * time, so that the cluster's messages and the broker's answers overtake a backlog of them.
 */
final class Outbox extends ChannelDuplexHandler {
    private static final Logger LOG = LoggerFactory.getLogger(Outbox.class);

    /** For the backlogs of all clients together: a quarter of a node's heap. */
    static final int ROOM_BYTES = 64 << 20;

    /** No item follows while this much is unacknowledged. A radio carries it in four seconds. */
    private static final int WINDOW_BYTES = 128 << 10;

    /** A message at QoS 0 is dropped while this much of those waits for the socket. */
    static final int MAX_UNSENT_BYTES = 1 << 20;

    /** Charged for each message on top of its topic and payload, which bounds their number too. */
    private static final int MESSAGE_OVERHEAD_BYTES = 1024;

    private static final int MAX_PACKET_ID = 65_535;

    /** Moquette drops even acknowledgements above this mark, so it lies beyond the bounds here. */
    private static final WriteBufferWaterMark OUT_OF_REACH =
            new WriteBufferWaterMark(32 << 20, 64 << 20);

    private final AtomicLong freeBytes;
    private final Queue<Item> backlog = new ArrayDeque<>();
    private final Map<Integer, Integer> unacknowledgedBytesById = new HashMap<>();
    private long backlogBytes;
    private long unacknowledgedBytes;
    private long unsentBytes;
    private int lastId;
    private boolean hasWarned;

    /**
     * All the outboxes of a broker share {@code freeBytes}, which starts at {@link #ROOM_BYTES}.
     */
    Outbox(AtomicLong freeBytes) {
        this.freeBytes = freeBytes;
    }

    @Override
    public void handlerAdded(ChannelHandlerContext client) {
        client.channel().config().setWriteBufferWaterMark(OUT_OF_REACH);
    }

    /** The connection has ended. */
    @Override
    public void handlerRemoved(ChannelHandlerContext client) {
        backlog.clear();
        charge(-backlogBytes);
    }

    @Override
    public void channelRead(ChannelHandlerContext client, Object packet) {
        if (packet instanceof MqttPubAckMessage answer) {
            Integer bytes = unacknowledgedBytesById.remove(answer.variableHeader().messageId());
            unacknowledgedBytes -= bytes == null ? 0 : bytes;
            sendBacklog(client);
        } else {
            client.fireChannelRead(packet);
        }
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // That is the promise.
    public void write(ChannelHandlerContext client, Object packet, ChannelPromise written) {
        if (!(packet instanceof MqttPublishMessage message)) {
            client.write(packet, written);
            return;
        }
        String topic = message.variableHeader().topicName();
        int bytes = topic.length() + message.payload().readableBytes() + MESSAGE_OVERHEAD_BYTES;
        if (message.fixedHeader().qosLevel() != MqttQoS.AT_MOST_ONCE) {
            // A copy, since the payload is a slice that would hold on to its sender's whole buffer.
            queue(client, new Item(topic, ByteBufUtil.getBytes(message.payload()), bytes));
        } else if (unsentBytes < MAX_UNSENT_BYTES) {
            unsentBytes += bytes;
            client.write(message, written).addListener(sent -> unsentBytes -= bytes);
            return;
        }
        message.release();
        written.trySuccess();
    }

    private void queue(ChannelHandlerContext client, Item item) {
        // No client takes more than it leaves, so one that has stalled does not starve the others.
        if (backlogBytes + item.bytes <= freeBytes.get()) {
            backlog.add(item);
            charge(item.bytes);
            sendBacklog(client);
        } else if (!hasWarned) {
            hasWarned = true;
            LOG.warn(
                    "The client at {} is too far behind, so its messages on {} are being dropped",
                    client.channel().remoteAddress(),
                    item.topic);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A failure closes the connection.
    private void sendBacklog(ChannelHandlerContext client) {
        while (unacknowledgedBytes < WINDOW_BYTES && !backlog.isEmpty()) {
            Item item = backlog.remove();
            charge(-item.bytes);
            hasWarned &= !backlog.isEmpty();
            do {
                lastId = lastId % MAX_PACKET_ID + 1;
            } while (unacknowledgedBytesById.putIfAbsent(lastId, item.bytes) != null);
            unacknowledgedBytes += item.bytes;
            client.writeAndFlush(item.asMessage(lastId))
                    .addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
        }
    }

    private void charge(long bytes) {
        backlogBytes += bytes;
        freeBytes.addAndGet(-bytes);
    }

    private static final class Item {
        final String topic;
        final byte[] payload;
        final int bytes;

        Item(String topic, byte[] payload, int bytes) {
            this.topic = topic;
            this.payload = payload;
            this.bytes = bytes;
        }

        MqttPublishMessage asMessage(int id) {
            return new MqttPublishMessage(
                    new MqttFixedHeader(
                            MqttMessageType.PUBLISH, false, MqttQoS.AT_LEAST_ONCE, false, 0),
                    new MqttPublishVariableHeader(topic, id),
                    Unpooled.wrappedBuffer(payload));
        }
    }
}
