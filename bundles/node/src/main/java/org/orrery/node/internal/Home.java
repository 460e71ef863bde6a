package org.orrery.node.internal;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.orrery.api.host.Blobs;
import org.orrery.api.host.Identity;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Names;
import org.orrery.engine.membership.Charter;
import org.orrery.security.Credentials;
import org.orrery.security.Seal;
import org.orrery.store.FileStore;
import org.orrery.store.NodeFolder;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/**
 * The node's place in its cluster: its name, its credentials and its folder. Fixed while it runs.
 */
@Component(
        service = {Home.class, Identity.class, Blobs.class},
        configurationPid = "org.orrery.cluster",
        configurationPolicy = ConfigurationPolicy.REQUIRE)
@Designate(ocd = Home.Settings.class)
public final class Home implements Identity, Blobs {
    @ObjectClassDefinition(
            name = "Orrery cluster membership",
            description = "A change restarts the node's mapper and executor.")
    @interface Settings {
        @AttributeDefinition(description = "This node's id.")
        String node();

        @AttributeDefinition(
                description = "The nodes that can be the mapper, best first, separated by commas.")
        String candidates();

        @AttributeDefinition(
                description = "Seconds between reports, and between beacons, when nothing happens.")
        double periodSeconds() default 1.5;

        @AttributeDefinition(
                description =
                        "Seconds of silence after which a node on a steady link is lost; two periods or more.")
        double lostSeconds() default 4.5;

        @AttributeDefinition(description = "The same for a node on the worst of links.")
        double longestPatienceSeconds() default 60;

        @AttributeDefinition(
                description =
                        "Seconds to wait for other nodes after a start or the loss of every broker.",
                min = "0")
        double regroupSeconds() default 30;

        @AttributeDefinition(description = "The folder that holds the cluster's credentials.")
        String folder();

        @AttributeDefinition(description = "The folder for this node's store and attempts.")
        String state();
    }

    private final String node;
    private final Charter charter;
    private final Credentials credentials;
    private final NodeFolder folder;
    private final FileStore store;

    @Activate
    public Home(Settings settings) throws IOException {
        node = Names.require(settings.node());
        charter =
                new Charter(
                        Offers.items(settings.candidates()),
                        Seconds.of(settings.periodSeconds()),
                        Seconds.of(settings.lostSeconds()),
                        Seconds.of(settings.longestPatienceSeconds()),
                        Seconds.of(settings.regroupSeconds()));
        credentials = Credentials.read(Path.of(settings.folder()));
        folder = new NodeFolder(Path.of(settings.state()));
        store = folder.openStore();
    }

    Charter charter() {
        return charter;
    }

    Seal seal() {
        return credentials.seal();
    }

    NodeFolder folder() {
        return folder;
    }

    FileStore store() {
        return store;
    }

    @Override
    public String cluster() {
        return credentials.clusterId();
    }

    @Override
    public String node() {
        return node;
    }

    @Override
    public String authorization() {
        return credentials.authorization();
    }

    @Override
    public boolean admits(@Nullable String authorization) {
        return credentials.admits(authorization);
    }

    @Override
    public @Nullable Login brokerLogin() {
        return credentials.brokerLogin();
    }

    @Override
    public OptionalLong size(Digest digest) throws IOException {
        return Prober.isBlob(digest) ? OptionalLong.of(Prober.BYTES) : store.size(digest);
    }

    @Override
    public InputStream open(Digest digest, long offset) throws IOException {
        return Prober.isBlob(digest) ? Prober.open(offset) : store.open(digest, offset);
    }

    @Override
    public void put(Digest digest, InputStream bytes) throws IOException {
        store.put(digest, bytes);
    }
}
