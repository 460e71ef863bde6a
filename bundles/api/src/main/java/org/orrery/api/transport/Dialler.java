package org.orrery.api.transport;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * Chooses among the addresses of peers that have several: the first to accept a TCP connection, for
 * as long as it works. All are tried at once, so one that leads nowhere costs no time. Thread-safe.
 */
public final class Dialler {
    private final Map<String, String> chosen = new ConcurrentHashMap<>();

    /** By node, the addresses that have failed since one last worked. */
    private final Map<String, Set<String>> failed = new ConcurrentHashMap<>();

    /**
     * Opens something at one address after another, until that succeeds.
     *
     * @param limit how long the addresses have to accept a connection
     * @throws IOException the last failure
     */
    public <T> T reach(Peer peer, Duration limit, Opening<T> opening) throws IOException {
        for (int left = peer.urls().size(); ; left--) {
            String url = pick(peer, limit);
            try {
                return opening.at(url);
            } catch (IOException e) {
                failed(peer, url);
                if (left <= 1) {
                    throw e;
                }
            }
        }
    }

    /** The address to try next. */
    public String pick(Peer peer, Duration limit) throws IOException {
        if (peer.urls().isEmpty()) {
            throw new UnknownHostException("it has no address");
        }
        String known = peer.urls().size() == 1 ? peer.urls().get(0) : chosen.get(peer.node());
        if (known != null && peer.urls().contains(known)) {
            return known;
        }
        // If this race fails too, all get another chance.
        Set<String> out = Objects.requireNonNullElse(failed.remove(peer.node()), Set.of());
        List<String> rest = peer.urls().stream().filter(url -> !out.contains(url)).toList();
        String first = race(rest.isEmpty() ? peer.urls() : rest, limit);
        if (!rest.isEmpty()) {
            failed.put(peer.node(), out);
        }
        chosen.put(peer.node(), first);
        return first;
    }

    /** An address did not lead to the peer. */
    public void failed(Peer peer, String url) {
        chosen.remove(peer.node(), url);
        failed.compute(
                peer.node(),
                (node, before) ->
                        peer.urls().stream()
                                .filter(
                                        each ->
                                                each.equals(url)
                                                        || (before != null
                                                                && before.contains(each)))
                                .collect(Collectors.toSet()));
    }

    private static String race(List<String> urls, Duration limit) throws IOException {
        long endNanos = System.nanoTime() + limit.toNanos();
        List<SocketChannel> knocks = new ArrayList<>();
        IOException failure = new ConnectException();
        try (Selector selector = Selector.open()) {
            for (String url : urls) {
                try {
                    SocketChannel knock = SocketChannel.open();
                    knocks.add(knock);
                    knock.configureBlocking(false);
                    if (knock.connect(addressOf(url))) {
                        return url;
                    }
                    knock.register(selector, SelectionKey.OP_CONNECT, url);
                } catch (IOException e) {
                    failure = e;
                }
            }
            while (selector.keys().stream().anyMatch(SelectionKey::isValid)) {
                awaitAnswer(selector, endNanos);
                for (SelectionKey key : selector.selectedKeys()) {
                    try {
                        if (((SocketChannel) key.channel()).finishConnect()) {
                            return (String) key.attachment();
                        }
                    } catch (IOException e) {
                        failure = e;
                    }
                }
                selector.selectedKeys().clear();
            }
            throw failure;
        } finally {
            for (SocketChannel knock : knocks) {
                knock.close();
            }
        }
    }

    private static void awaitAnswer(Selector selector, long endNanos) throws IOException {
        long leftMillis = Duration.ofNanos(endNanos - System.nanoTime()).toMillis();
        if (leftMillis <= 0) {
            throw new SocketTimeoutException("none of its addresses answers");
        }
        selector.select(leftMillis);
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException("interrupted");
        }
    }

    private static InetSocketAddress addressOf(String url) throws IOException {
        try {
            URI address = URI.create(url);
            InetAddress host = InetAddress.getByName(address.getHost());
            return new InetSocketAddress(host, address.getPort());
        } catch (IllegalArgumentException e) {
            throw new UnknownHostException(url + " names no host and port");
        }
    }

    /** Connects to a peer, and makes sure that it is the one that was meant. */
    public interface Opening<T> {
        T at(String url) throws IOException;
    }
}
