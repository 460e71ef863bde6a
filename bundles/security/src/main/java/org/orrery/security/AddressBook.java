package org.orrery.security;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.orrery.api.transport.Peer;
import org.orrery.formats.wire.Json;
import org.orrery.protocol.model.Offer;

/**
 * Where the candidates are: at the addresses on the roll, and at those that they have announced
 * since. The latter are kept in a file, so that a member finds them again after a restart.
 */
public final class AddressBook {
    /** The name of an external broker among {@link #brokers}. */
    public static final String EXTERNAL_BROKER = "broker";

    private static final String FILE = "addresses.json";
    private static final int FORMAT = 1;

    private final Path file;
    private final Map<String, List<String>> hosts = new TreeMap<>();

    /**
     * The book in a folder. A damaged one counts as empty, since all that it held is announced
     * again.
     */
    public AddressBook(Path folder) throws IOException {
        file = folder.resolve(FILE);
        try {
            hosts.putAll(
                    Json.readVersioned(file, Files.readAllBytes(file), FORMAT, Page.class).hosts());
        } catch (NoSuchFileException | Json.Malformed e) {
            hosts.clear();
        }
    }

    /** The HTTP addresses of the candidates. */
    public List<Peer> candidates(Roll roll) {
        return roll.candidates().stream().map(each -> peer(each, "https", each.port())).toList();
    }

    /** As {@link Identity#brokers}. */
    public List<Peer> brokers(Roll roll) {
        return roll.broker() != null
                ? List.of(new Peer(EXTERNAL_BROKER, List.of(roll.broker())))
                : roll.candidates().stream()
                        .map(each -> peer(each, "ssl", each.brokerPort()))
                        .toList();
    }

    /** Notes where those of some nodes that are candidates say that they are. */
    public synchronized void learn(Roll roll, Collection<Peer> peers) throws IOException {
        Map<String, List<String>> before = Map.copyOf(hosts);
        hosts.keySet().retainAll(roll.candidateNames());
        for (Peer peer : peers) {
            roll.candidate(peer.node())
                    .ifPresent(candidate -> hosts.put(peer.node(), unlisted(peer, candidate)));
        }
        hosts.values().removeIf(List::isEmpty);
        if (!hosts.equals(before)) {
            PrivateFiles.write(file, Json.pretty(new Page(FORMAT, hosts)) + "\n");
        }
    }

    private static List<String> unlisted(Peer peer, Roll.Candidate candidate) {
        return peer.urls().stream()
                .limit(Offer.MAX_URLS)
                .flatMap(AddressBook::hostOf)
                .filter(host -> !candidate.hosts().contains(host))
                .toList();
    }

    private static Stream<String> hostOf(String url) {
        try {
            return Stream.ofNullable(new URI(url).getHost());
        } catch (URISyntaxException e) {
            return Stream.empty();
        }
    }

    private synchronized Peer peer(Roll.Candidate candidate, String scheme, int port) {
        return new Peer(
                candidate.name(),
                Stream.concat(
                                candidate.hosts().stream(),
                                hosts.getOrDefault(candidate.name(), List.of()).stream())
                        .distinct()
                        .map(host -> scheme + "://" + host + ":" + port)
                        .toList());
    }

    /** The file's content: hosts by candidate. A user who writes one may leave out the format. */
    record Page(int format, Map<String, List<String>> hosts) {
        Page {
            hosts = Map.copyOf(hosts);
        }
    }
}
