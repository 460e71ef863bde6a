package org.orrery.transport.mqtt.internal;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketAddress;
import java.util.function.Consumer;
import javax.net.SocketFactory;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;
import org.orrery.api.transport.MessageBus;

/**
 * The socket of one connection: no proxy, no Nagle delay, TLS that Paho knows nothing of, and a
 * cure for how Paho 1.2.5 starts.
 *
 * <p>Paho's connecting thread starts three others and polls each, every 100 ms, until it is seen
 * running. That adds 300 ms to a handshake, and the polling never ends if the reader has already
 * died of a closed socket. So the first read cuts those naps short and waits for the start to end.
 */
final class BrokerSocket extends Socket {
    private final Socket wire = new Socket(Proxy.NO_PROXY);
    private final @Nullable BrokerTls tls;
    private volatile Socket inUse = wire;
    private volatile Thread.@Nullable UncaughtExceptionHandler onReaderDeath;

    /** Without TLS if that is null. */
    BrokerSocket(@Nullable BrokerTls tls) {
        super(Proxy.NO_PROXY);
        this.tls = tls;
    }

    /** Throws if the broker's credential has been revoked since the handshake. */
    void requireTrusted() throws SSLPeerUnverifiedException {
        if (tls != null && inUse instanceof SSLSocket secure) {
            tls.check(secure);
        }
    }

    /** Whether the handshake has shown the broker to be the cluster's own Mosquitto. */
    boolean reachesMosquitto() {
        return tls != null && tls.hasMetExternalBroker();
    }

    /** Paho itself does not notice if its reader dies of a packet. */
    void onReaderDeath(Consumer<Throwable> listener) {
        onReaderDeath = (reader, cause) -> listener.accept(cause);
    }

    @Override
    public void connect(SocketAddress broker, int timeoutMillis) throws IOException {
        wire.setTcpNoDelay(true);
        wire.setTrafficClass(MessageBus.TRAFFIC_CLASS);
        wire.connect(broker, timeoutMillis);
        if (tls != null) {
            inUse = tls.over(wire);
        }
    }

    /**
     * Paho loses its place in the stream if a read times out inside a packet's header, and needs no
     * timeout: closing wakes its reader.
     */
    @Override
    public synchronized void setSoTimeout(int millis) {}

    @Override
    public OutputStream getOutputStream() throws IOException {
        return inUse.getOutputStream();
    }

    /** TLS would say farewell first, which can block on a dead link. */
    @Override
    public synchronized void close() throws IOException {
        wire.close();
    }

    /** Hands this socket to Paho, which connects it. */
    SocketFactory asFactory() {
        return new Factory();
    }

    @Override
    public InputStream getInputStream() throws IOException {
        Thread starter = Thread.currentThread();
        return new FilterInputStream(new LegibleTopics(inUse.getInputStream())) {
            @Override
            public int available() throws IOException {
                // Paho asks this before it reads each packet.
                Thread.currentThread().setUncaughtExceptionHandler(onReaderDeath);
                hurry(starter);
                return super.available();
            }
        };
    }

    private static void hurry(Thread starter) throws InterruptedIOException {
        try {
            while (starter.isAlive()) {
                if (starter.getState() == Thread.State.TIMED_WAITING) {
                    starter.interrupt();
                }
                starter.join(1);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while connecting");
        }
    }

    private final class Factory extends SocketFactory {
        @Override
        public Socket createSocket() {
            return BrokerSocket.this;
        }

        @Override
        public Socket createSocket(String host, int port) {
            throw onlyUnconnected();
        }

        @Override
        public Socket createSocket(String host, int port, InetAddress local, int localPort) {
            throw onlyUnconnected();
        }

        @Override
        public Socket createSocket(InetAddress host, int port) {
            throw onlyUnconnected();
        }

        @Override
        public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort) {
            throw onlyUnconnected();
        }

        private UnsupportedOperationException onlyUnconnected() {
            return new UnsupportedOperationException("Paho connects its sockets itself");
        }
    }
}
