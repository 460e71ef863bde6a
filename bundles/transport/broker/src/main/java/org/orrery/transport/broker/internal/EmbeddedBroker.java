package org.orrery.transport.broker.internal;

import io.moquette.BrokerConstants;
import io.moquette.broker.Server;
import io.moquette.broker.config.IConfig;
import io.moquette.broker.config.MemoryConfig;
import java.io.IOException;
import java.util.List;
import java.util.Properties;
import java.util.function.BooleanSupplier;
import org.orrery.api.host.Identity;
import org.orrery.api.transport.MessageBus;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.metatype.annotations.Designate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An MQTT broker for the cluster's members, over TLS alone. It keeps nothing on disk. */
@Component(
        configurationPid = "org.orrery.transport.broker",
        configurationPolicy = ConfigurationPolicy.REQUIRE)
@Designate(ocd = BrokerSettings.class)
public final class EmbeddedBroker {
    private static final Logger LOG = LoggerFactory.getLogger(EmbeddedBroker.class);

    /** Moquette's limit counts the topic too: up to 65,535 bytes, their length and a packet id. */
    private static final int MAX_PACKET_BYTES = MessageBus.MAX_PAYLOAD_BYTES + 65_535 + 4;

    private final Identity identity;
    private final BooleanSupplier nodeIsExiting;
    private final Rights rights;
    private final Entrance entrance;
    private final Runnable onNews;
    private Server server;
    private boolean isClosed;

    @Activate
    public EmbeddedBroker(
            @Reference Identity identity, BrokerSettings settings, BundleContext context)
            throws IOException {
        this(
                identity,
                settings,
                () -> context.getBundle(Constants.SYSTEM_BUNDLE_ID).getState() == Bundle.STOPPING);
    }

    EmbeddedBroker(Identity identity, BrokerSettings settings, BooleanSupplier nodeIsExiting)
            throws IOException {
        this.identity = identity;
        this.nodeIsExiting = nodeIsExiting;
        this.rights = new Rights(identity.cluster());
        this.entrance = new Entrance(identity, rights);
        this.onNews = entrance::expelRevoked;
        // A thread may die before there is a server to replace.
        synchronized (this) {
            this.server = listen(settings);
        }
        identity.watch(onNews);
    }

    /** Listens anew. Clients reconnect by themselves. */
    @Modified
    public synchronized void configure(BrokerSettings settings) throws IOException {
        server.stopServer();
        server = listen(settings);
    }

    @Deactivate
    public synchronized void close() {
        isClosed = true;
        identity.unwatch(onNews);
        // Moquette lingers for two seconds after it has closed its sockets, and an exit closes
        // them just as well.
        if (!nodeIsExiting.getAsBoolean()) {
            server.stopServer();
        }
    }

    private synchronized void replace(Server crippled, BrokerSettings settings) {
        if (isClosed || !crippled.equals(server)) {
            return;
        }
        LOG.warn("A thread of the broker has died, so the broker starts anew");
        try {
            configure(settings);
        } catch (IOException e) {
            LOG.error("This node has no broker until it restarts: {}", e.getMessage());
        }
    }

    private Server listen(BrokerSettings settings) throws IOException {
        IConfig config = new MemoryConfig(new Properties());
        config.setProperty(IConfig.HOST_PROPERTY_NAME, settings.host());
        config.setProperty(IConfig.PORT_PROPERTY_NAME, BrokerConstants.DISABLED_PORT_BIND);
        config.setProperty(IConfig.SSL_PORT_PROPERTY_NAME, Integer.toString(settings.port()));
        config.setProperty(BrokerConstants.NEED_CLIENT_AUTH, "true");
        config.setProperty(IConfig.ALLOW_ANONYMOUS_PROPERTY_NAME, "false");
        config.setProperty(IConfig.ENABLE_TELEMETRY_NAME, "false");
        config.setProperty(IConfig.PERSISTENCE_ENABLED_PROPERTY_NAME, "false");
        config.setProperty(
                IConfig.WEB_SOCKET_PORT_PROPERTY_NAME, BrokerConstants.DISABLED_PORT_BIND);
        config.setProperty(IConfig.BUFFER_FLUSH_MS_PROPERTY_NAME, "immediate");
        config.setProperty(
                IConfig.NETTY_MAX_BYTES_PROPERTY_NAME, Integer.toString(MAX_PACKET_BYTES));
        var server = new Server();
        try {
            server.startServer(
                    config,
                    List.of(new Undertaker(() -> replace(server, settings))),
                    () -> entrance,
                    rights,
                    rights);
        } catch (RuntimeException e) {
            // Its threads are running by the time it binds.
            server.stopServer();
            Throwable cause = e.getCause() == null ? e : e.getCause();
            throw new IOException(
                    "the broker cannot listen on %s:%d: %s"
                            .formatted(settings.host(), settings.port(), cause.getMessage()),
                    e);
        }
        return server;
    }
}
