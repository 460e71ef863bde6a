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

        @AttributeDefinition(description = "The id of the node that runs the mapper.")
        String mapper();

        @AttributeDefinition(description = "The folder that holds the cluster's credentials.")
        String folder();

        @AttributeDefinition(description = "The folder for this node's store and attempts.")
        String state();
    }

    private final String node;
    private final boolean isMapper;
    private final Credentials credentials;
    private final NodeFolder folder;
    private final FileStore store;

    @Activate
    public Home(Settings settings) throws IOException {
        node = Names.require(settings.node());
        isMapper = node.equals(settings.mapper());
        credentials = Credentials.read(Path.of(settings.folder()));
        folder = new NodeFolder(Path.of(settings.state()));
        store = folder.openStore();
    }

    boolean isMapper() {
        return isMapper;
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
        return store.size(digest);
    }

    @Override
    public InputStream open(Digest digest, long offset) throws IOException {
        return store.open(digest, offset);
    }

    @Override
    public void put(Digest digest, InputStream bytes) throws IOException {
        store.put(digest, bytes);
    }
}
