package org.orrery.transport.broker.internal;

import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.mqtt.MqttFixedHeader;
import io.netty.handler.codec.mqtt.MqttMessage;
import io.netty.handler.codec.mqtt.MqttMessageType;
import io.netty.handler.codec.mqtt.MqttPublishMessage;
import io.netty.handler.codec.mqtt.MqttPublishVariableHeader;
import io.netty.handler.codec.mqtt.MqttQoS;
import io.netty.handler.codec.mqtt.MqttSubAckMessage;
import io.netty.handler.codec.mqtt.MqttSubAckPayload;
import io.netty.handler.codec.mqtt.MqttSubscribeMessage;
import io.netty.handler.codec.mqtt.MqttSubscribePayload;
import io.netty.handler.codec.mqtt.MqttTopicSubscription;
import io.netty.handler.codec.mqtt.MqttUnsubscribeMessage;
import io.netty.handler.codec.mqtt.MqttUnsubscribePayload;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Keeps one client's packets to the part of MQTT that Moquette 0.17 gets right.
 *
 * <p>Moquette is told that each subscription is at QoS 0. At QoS 1 it would queue without a bound,
 * and send a message again every five seconds though TCP is still bringing the first copy. The
 * {@link Outbox} does that work in its place.
 */
final class Interpreter extends ChannelDuplexHandler {
    /** Moquette takes a level named so for the root of its tree, and then matches nothing. */
    private static final Pattern ROOT = Pattern.compile("(?<![^/])root_*(?![^/])");

    private static final Pattern PADDED_ROOT = Pattern.compile("(?<![^/])(root_*)_(?![^/])");

    /** For each request that has no answer yet, by its packet id. */
    private final Map<Integer, List<MqttTopicSubscription>> requests = new HashMap<>();

    /** Whether the client has been granted QoS 1 for any filter. */
    private boolean acknowledges;

    /** A topic or a filter as Moquette knows it. */
    static String inward(String topic) {
        return ROOT.matcher(topic).replaceAll("$0_");
    }

    /** The inverse of {@link #inward}. */
    static String outward(String topic) {
        return PADDED_ROOT.matcher(topic).replaceAll("$1");
    }

    @Override
    public void channelRead(ChannelHandlerContext client, Object packet) {
        if (packet instanceof MqttPublishMessage message) {
            client.fireChannelRead(
                    plain(
                            message,
                            inward(message.variableHeader().topicName()),
                            message.fixedHeader().qosLevel()));
        } else if (packet instanceof MqttSubscribeMessage request) {
            client.fireChannelRead(atMostOnce(request));
        } else if (packet instanceof MqttUnsubscribeMessage request) {
            client.fireChannelRead(
                    new MqttUnsubscribeMessage(
                            request.fixedHeader(),
                            request.variableHeader(),
                            new MqttUnsubscribePayload(
                                    request.payload().topics().stream()
                                            .map(Interpreter::inward)
                                            .toList())));
        } else {
            client.fireChannelRead(packet);
        }
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // That is the promise.
    public void write(ChannelHandlerContext client, Object packet, ChannelPromise written) {
        if (packet instanceof MqttPublishMessage message) {
            String topic = outward(message.variableHeader().topicName());
            MqttQoS qos =
                    acknowledges && Rights.isOutside(topic)
                            ? MqttQoS.AT_LEAST_ONCE
                            : MqttQoS.AT_MOST_ONCE;
            client.write(plain(message, topic, qos), written);
        } else {
            client.write(
                    packet instanceof MqttSubAckMessage answer ? asAsked(answer) : packet, written);
        }
    }

    /**
     * Retained messages would pile up in the node's heap, and no node reads them. One that is
     * marked as a repeat would kill a thread of Moquette's, and the mark says nothing in a clean
     * session.
     */
    private static MqttPublishMessage plain(MqttPublishMessage message, String topic, MqttQoS qos) {
        return new MqttPublishMessage(
                new MqttFixedHeader(MqttMessageType.PUBLISH, false, qos, false, 0),
                new MqttPublishVariableHeader(topic, message.variableHeader().packetId()),
                message.payload());
    }

    private MqttMessage atMostOnce(MqttSubscribeMessage request) {
        List<MqttTopicSubscription> asked = request.payload().topicSubscriptions();
        requests.put(request.variableHeader().messageId(), asked);
        return new MqttSubscribeMessage(
                request.fixedHeader(),
                request.variableHeader(),
                new MqttSubscribePayload(
                        asked.stream()
                                .map(
                                        each ->
                                                new MqttTopicSubscription(
                                                        inward(each.topicFilter()),
                                                        MqttQoS.AT_MOST_ONCE))
                                .toList()));
    }

    /** Grants QoS 1 where that or more was asked for. */
    private MqttMessage asAsked(MqttSubAckMessage answer) {
        List<MqttTopicSubscription> asked = requests.remove(answer.variableHeader().messageId());
        int[] granted =
                answer.payload().grantedQoSLevels().stream().mapToInt(Integer::intValue).toArray();
        if (asked == null || asked.size() != granted.length) {
            // The client has used one id twice at once.
            return answer;
        }
        for (int i = 0; i < granted.length; i++) {
            if (granted[i] != MqttQoS.FAILURE.value()
                    && asked.get(i).qualityOfService() != MqttQoS.AT_MOST_ONCE) {
                granted[i] = MqttQoS.AT_LEAST_ONCE.value();
                acknowledges = true;
            }
        }
        return new MqttSubAckMessage(
                answer.fixedHeader(), answer.variableHeader(), new MqttSubAckPayload(granted));
    }
}
