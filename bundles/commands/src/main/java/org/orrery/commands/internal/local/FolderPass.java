package org.orrery.commands.internal.local;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.orrery.api.host.Badge;
import org.orrery.api.transport.Peer;
import org.orrery.commands.internal.base.Failure;
import org.orrery.commands.internal.client.Pass;
import org.orrery.formats.files.FileFaults;
import org.orrery.security.AddressBook;
import org.orrery.security.Credentials;
import org.orrery.security.Papers;
import org.orrery.security.Roll;

/** The way into a cluster that a folder's files give. */
public final class FolderPass implements Pass {
    private final Path own;
    private final List<Path> nodes;
    private final Credentials credentials;
    private final double slowness;

    /**
     * With the credential in the folder {@code own}.
     *
     * @param nodes the same folders of this machine's nodes, which hear sooner where candidates
     *     have gone
     */
    FolderPass(Path own, List<Path> nodes, LinkProfiles profiles) throws IOException {
        this.own = own;
        this.nodes = nodes;
        credentials = Credentials.read(own);
        slowness = profiles.slowness(credentials.roll().linkProfile());
    }

    /** Those that it goes by. */
    public Credentials credentials() {
        return credentials;
    }

    /** The candidates, each at every address that this machine knows for it. */
    public List<Peer> candidates() throws Failure {
        return known(AddressBook::candidates);
    }

    /** The same of the brokers. */
    public List<Peer> brokers() throws Failure {
        return known(AddressBook::brokers);
    }

    @Override
    public Badge connect(HttpURLConnection request) throws IOException {
        return credentials.connect(request);
    }

    @Override
    public List<String> candidateUrls() throws Failure {
        return candidates().stream().flatMap(candidate -> candidate.urls().stream()).toList();
    }

    @Override
    public double slowness() {
        return slowness;
    }

    @Override
    public long rollVersion() {
        return credentials.roll().version();
    }

    @Override
    public String signedRoll() {
        return credentials.signedRoll();
    }

    @Override
    public void adopt(String signedRoll) throws IOException {
        credentials.adopt(signedRoll);
    }

    @Override
    public void locate(List<Peer> members) throws IOException {
        if (Files.isWritable(own)) {
            new AddressBook(own).learn(credentials.roll(), members);
        }
    }

    private List<Peer> known(BiFunction<AddressBook, Roll, List<Peer>> page) throws Failure {
        Map<String, Set<String>> urls = new LinkedHashMap<>();
        try {
            // Another command may have moved a candidate since this one began.
            credentials.adopt(Files.readString(own.resolve(Papers.ROLL)));
            for (Path folder : Stream.concat(Stream.of(own), nodes.stream()).toList()) {
                page.apply(new AddressBook(folder), credentials.roll())
                        .forEach(
                                peer ->
                                        urls.computeIfAbsent(
                                                        peer.node(), name -> new LinkedHashSet<>())
                                                .addAll(peer.urls()));
            }
        } catch (AddressBook.Mistyped e) {
            throw Failure.badInput(String.valueOf(e.getMessage()));
        } catch (IOException e) {
            throw Failure.noCluster(
                    "the roll or the addresses in "
                            + own
                            + " cannot be read: "
                            + FileFaults.cause(e));
        }
        return urls.entrySet().stream()
                .map(each -> new Peer(each.getKey(), List.copyOf(each.getValue())))
                .toList();
    }
}
