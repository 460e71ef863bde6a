package org.orrery.security;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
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
    private static final String EXAMPLE = "{\"hosts\": {\"n1\": [\"10.0.0.1\"]}}";

    private final Path file;
    private final Map<String, List<String>> hosts = new TreeMap<>();

    /**
     * The book in a folder, which is empty if that has none.
     *
     * @throws Mistyped if it cannot be understood; users may add to it
     */
    public AddressBook(Path folder) throws IOException {
        file = folder.resolve(FILE);
        for (Map.Entry<String, List<String>> entry : read().entrySet()) {
            List<String> parsed = new ArrayList<>();
            for (String typed : entry.getValue()) {
                parsed.add(
                        Hosts.parse(typed.strip())
                                .orElseThrow(() -> noHost(entry.getKey(), typed)));
            }
            hosts.put(entry.getKey(), parsed);
        }
    }

    private Map<String, List<String>> read() throws IOException {
        try {
            return Json.readVersioned(file, Files.readAllBytes(file), FORMAT, Page.class).hosts();
        } catch (NoSuchFileException e) {
            return Map.of();
        } catch (Json.Malformed e) {
            throw new Mistyped(e.placeIn(file) + ": this is not JSON of the form " + EXAMPLE);
        }
    }

    private Mistyped noHost(String candidate, String typed) {
        return new Mistyped(
                "%s: %s has '%s', which is not a host name, or an IP address that is not link-local, with no port"
                        .formatted(file, candidate, typed));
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
            return Optional.ofNullable(new URI(url).getHost()).flatMap(Hosts::parse).stream();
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
            hosts.values().forEach(listed -> listed.forEach(Objects::requireNonNull));
        }
    }

    /** The file is left as it is, for whoever has typed in it. */
    public static final class Mistyped extends IOException {
        private static final long serialVersionUID = 1L;

        private Mistyped(String fault) {
            super(fault + "; mend the file, or delete it");
        }
    }
}
