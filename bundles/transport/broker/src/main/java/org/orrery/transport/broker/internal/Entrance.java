package org.orrery.transport.broker.internal;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.SingleThreadEventLoop;
import io.netty.handler.ssl.ApplicationProtocolConfig;
import io.netty.handler.ssl.ClientAuth;
import io.netty.handler.ssl.DelegatingSslContext;
import io.netty.handler.ssl.IdentityCipherSuiteFilter;
import io.netty.handler.ssl.JdkSslContext;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.timeout.IdleStateHandler;
import io.netty.util.internal.ThreadExecutorMap;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import javax.net.ssl.SSLEngine;
import org.orrery.api.host.Identity;
import org.orrery.api.transport.MessageBus;

/**
 * The broker's TLS, which also puts a {@link Turnstile}, an {@link Outbox} and an {@link
 * Interpreter} into each connection. Moquette offers no other hook: it asks for an engine while it
 * sets a connection up, on that connection's event loop. A client that got past this unseen would
 * lack the password of {@link Rights}, and be refused.
 */
final class Entrance extends DelegatingSslContext {
    /** Moquette and Netty allow ten, which is too few for a handshake on a bad radio link. */
    private static final int LOGIN_SECONDS = 60;

    private final Identity identity;
    private final Rights rights;
    private final Map<Channel, Turnstile> clients = new ConcurrentHashMap<>();
    private final AtomicLong freeBytes = new AtomicLong(Outbox.ROOM_BYTES);

    Entrance(Identity identity, Rights rights) {
        super(
                new JdkSslContext(
                        identity.tls(),
                        false,
                        null,
                        IdentityCipherSuiteFilter.INSTANCE,
                        ApplicationProtocolConfig.DISABLED,
                        ClientAuth.REQUIRE,
                        new String[] {"TLSv1.3"},
                        false));
        this.identity = identity;
        this.rights = rights;
    }

    /** Ends the connections whose credentials have been revoked. */
    @SuppressWarnings("FutureReturnValueIgnored") // Closing cannot fail in a way that matters.
    void expelRevoked() {
        clients.forEach(
                (channel, turnstile) -> {
                    if (turnstile.hasLetInRevoked()) {
                        channel.close();
                    }
                });
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The listener only tidies up.
    protected void initEngine(SSLEngine engine) {
        Channel channel = newcomer();
        Turnstile turnstile = new Turnstile(identity, rights, engine);
        clients.put(channel, turnstile);
        channel.closeFuture().addListener(closed -> clients.remove(channel));
        channel.config().setOption(ChannelOption.IP_TOS, MessageBus.TRAFFIC_CLASS);
        channel.pipeline().addLast(new Fitter(turnstile));
    }

    private Channel newcomer() {
        Iterator<Channel> channels =
                ((SingleThreadEventLoop) ThreadExecutorMap.currentExecutor())
                        .registeredChannelsIterator();
        while (channels.hasNext()) {
            Channel channel = channels.next();
            if (channel.isActive() && !clients.containsKey(channel)) {
                return channel;
            }
        }
        throw new IllegalStateException("the client has gone already");
    }

    /** Acts once Moquette has built its pipeline, and before the first byte is read. */
    private final class Fitter extends ChannelInboundHandlerAdapter {
        private final Turnstile turnstile;

        Fitter(Turnstile turnstile) {
            this.turnstile = turnstile;
        }

        @Override
        public void channelRegistered(ChannelHandlerContext context) {
            ChannelPipeline pipeline = context.pipeline();
            pipeline.get(SslHandler.class).setHandshakeTimeout(LOGIN_SECONDS, TimeUnit.SECONDS);
            pipeline.replace(
                    IdleStateHandler.class,
                    "idleStateHandler",
                    new IdleStateHandler(LOGIN_SECONDS, 0, 0));
            pipeline.addAfter("encoder", "turnstile", turnstile);
            pipeline.addAfter("turnstile", "outbox", new Outbox(freeBytes));
            pipeline.addAfter("outbox", "interpreter", new Interpreter());
            context.fireChannelRegistered();
            pipeline.remove(this);
        }
    }
}
