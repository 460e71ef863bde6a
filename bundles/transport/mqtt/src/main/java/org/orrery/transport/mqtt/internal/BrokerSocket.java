package org.orrery.transport.mqtt.internal;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.Socket;
import javax.net.SocketFactory;

/**
 * The socket of one connection: no proxy, no Nagle delay, and a cure for how Paho 1.2.5 starts.
 *
 * <p>Paho's connecting thread starts three others and polls each, every 100 ms, until it is seen
 * running. That adds 300 ms to a handshake, and the polling never ends if the reader has already
 * died of a closed socket. So the first read cuts those naps short and waits for the start to end.
 */
final class BrokerSocket extends Socket {
    BrokerSocket() {
        super(Proxy.NO_PROXY);
    }

    /** Hands this socket to Paho, which connects it. */
    SocketFactory asFactory() {
        return new Factory();
    }

    @Override
    public InputStream getInputStream() throws IOException {
        Thread starter = Thread.currentThread();
        return new FilterInputStream(super.getInputStream()) {
            @Override
            public int available() throws IOException {
                // Paho asks this before it reads each packet.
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
        public Socket createSocket() throws IOException {
            setTcpNoDelay(true);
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
