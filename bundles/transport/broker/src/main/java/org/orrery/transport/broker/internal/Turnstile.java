package org.orrery.transport.broker.internal;

import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.mqtt.MqttConnectMessage;
import io.netty.handler.codec.mqtt.MqttConnectReturnCode;
import io.netty.handler.codec.mqtt.MqttMessageBuilders;
import io.netty.handler.codec.mqtt.MqttQoS;
import io.netty.handler.codec.mqtt.MqttVersion;
import io.netty.util.ReferenceCountUtil;
import java.security.cert.Certificate;
import java.util.Optional;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.jspecify.annotations.Nullable;
import org.orrery.api.host.Badge;
import org.orrery.api.host.Identity;
import org.orrery.api.host.Role;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stands between one client and Moquette, and turns its certificate into its login. Moquette 0.17
 * neither looks at who a certificate names nor checks a will's topic, by which a client could
 * publish anywhere.
 */
final class Turnstile extends ChannelInboundHandlerAdapter {
    private static final Logger LOG = LoggerFactory.getLogger(Turnstile.class);

    private final Identity identity;
    private final Rights rights;
    private final SSLEngine tls;
    private volatile @Nullable Certificate admitted;

    Turnstile(Identity identity, Rights rights, SSLEngine tls) {
        this.identity = identity;
        this.rights = rights;
        this.tls = tls;
    }

    /** Whether the client has been let in with a credential that has since been revoked. */
    boolean hasLetInRevoked() {
        Certificate certificate = admitted;
        return certificate != null && identity.admit(certificate).isEmpty();
    }

    @Override
    public void channelRead(ChannelHandlerContext client, Object packet)
            throws SSLPeerUnverifiedException {
        if (admitted == null && packet instanceof MqttConnectMessage connect) {
            admit(client, connect);
        } else if (admitted != null && !(packet instanceof MqttConnectMessage)) {
            client.fireChannelRead(packet);
        } else {
            ReferenceCountUtil.release(packet);
            close(client);
        }
    }

    /** A failed handshake is no error of the broker's, and strangers must not fill its log. */
    @Override
    public void exceptionCaught(ChannelHandlerContext client, Throwable cause) {
        LOG.debug(
                "Closed the connection of {}: {}",
                client.channel().remoteAddress(),
                cause.toString());
        close(client);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The connection is closed either way.
    private void admit(ChannelHandlerContext client, MqttConnectMessage connect)
            throws SSLPeerUnverifiedException {
        Certificate certificate = tls.getSession().getPeerCertificates()[0];
        // Set first, so that a revocation in the meantime finds it.
        admitted = certificate;
        Optional<Badge> badge =
                identity.admit(certificate)
                        .filter(each -> each.role() != Role.BROKER)
                        .filter(
                                each ->
                                        !connect.variableHeader().isWillFlag()
                                                || rights.mayPublish(
                                                        each, connect.payload().willTopic()));
        if (badge.isPresent()) {
            client.fireChannelRead(loginOf(badge.get(), connect, client));
        } else {
            admitted = null;
            client.channel()
                    .writeAndFlush(
                            MqttMessageBuilders.connAck()
                                    .returnCode(
                                            MqttConnectReturnCode.CONNECTION_REFUSED_NOT_AUTHORIZED)
                                    .build())
                    .addListener(ChannelFutureListener.CLOSE);
        }
    }

    private MqttConnectMessage loginOf(
            Badge badge, MqttConnectMessage asked, ChannelHandlerContext client) {
        String id = asked.payload().clientIdentifier();
        boolean hasWill = asked.variableHeader().isWillFlag();
        return MqttMessageBuilders.connect()
                // Under one id, clients evict each other. So each credential has ids of its own.
                .clientId(
                        badge.serial()
                                + "/"
                                + (id.isEmpty() ? client.channel().id().asLongText() : id))
                .protocolVersion(
                        MqttVersion.fromProtocolNameAndLevel(
                                asked.variableHeader().name(),
                                (byte) asked.variableHeader().version()))
                .username(Rights.userOf(badge))
                .password(rights.password())
                .cleanSession(true)
                .keepAlive(asked.variableHeader().keepAliveTimeSeconds())
                .willFlag(hasWill)
                .willTopic(hasWill ? Interpreter.inward(asked.payload().willTopic()) : null)
                .willMessage(asked.payload().willMessageInBytes())
                .willQoS(MqttQoS.valueOf(asked.variableHeader().willQos()))
                .build();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // There is nothing to do if even that fails.
    private static void close(ChannelHandlerContext client) {
        client.close();
    }
}
