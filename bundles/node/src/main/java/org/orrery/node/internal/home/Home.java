package org.orrery.node.internal.home;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.orrery.api.host.Blobs;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Job;
import org.orrery.engine.membership.Charter;
import org.orrery.formats.wire.JobCodec;
import org.orrery.protocol.model.Seconds;
import org.orrery.protocol.model.UnknownFormat;
import org.orrery.security.Roll;
import org.orrery.store.BlobSource;
import org.orrery.store.FileStore;
import org.orrery.store.NodeFolder;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/** The node's name, its timings and its folder, which are fixed while it runs. */
@Component(
        service = {Home.class, Blobs.class},
        configurationPid = Home.PID,
        configurationPolicy = ConfigurationPolicy.REQUIRE)
@Designate(ocd = Home.Settings.class)
public final class Home implements Blobs {
    static final String PID = "org.orrery.cluster";

    /** Those of {@code org.orrery.cluster.cfg}. */
    @ObjectClassDefinition(
            name = "Orrery cluster membership",
            description = "A change restarts the node's mapper and executor.")
    public @interface Settings {
        @AttributeDefinition(
                description = "The name of the link profile that these timings are from.")
        String linkProfile();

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

        @AttributeDefinition(
                description = "The rate that the messages of one topic keep to, in bytes a second.",
                min = "1")
        double messageBytesPerSecond() default 1e8;

        @AttributeDefinition(description = "The folder that holds this node's credential.")
        String credentials();

        @AttributeDefinition(
                description = "The cluster's folder, for the commands in this node's console.")
        String folder();

        @AttributeDefinition(description = "The folder for this node's store and attempts.")
        String state();
    }

    private final Settings settings;
    private final Passport passport;
    private final Charter timings;
    private final NodeFolder folder;
    private final FileStore store;
    private final Readings<Job> definitions = new Readings<>();

    @Activate
    public Home(Settings settings, @Reference Passport passport) throws IOException {
        this.settings = settings;
        this.passport = passport;
        timings =
                new Charter(
                        List.of(),
                        Set.of(),
                        Seconds.of(settings.periodSeconds()),
                        Seconds.of(settings.lostSeconds()),
                        Seconds.of(settings.longestPatienceSeconds()),
                        Seconds.of(settings.regroupSeconds()));

        folder = new NodeFolder(Path.of(settings.state()));
        try {
            folder.claim();
        } catch (UnknownFormat e) {
            throw Halt.over(e);
        }
        store = folder.openStore();
    }

    public String node() {
        return passport.node();
    }

    public Passport passport() {
        return passport;
    }

    public Settings settings() {
        return settings;
    }

    /** With the members of the roll as it is now. */
    public Charter charter() {
        Roll roll = passport.roll();
        return timings.with(roll.candidateNames(), Set.copyOf(roll.barred()));
    }

    /** What an operator should know of the node's timings. */
    public List<String> notices() {
        String wanted = passport.roll().linkProfile();
        return wanted.equals(settings.linkProfile())
                ? List.of()
                : List.of(
                        "it runs on the link profile "
                                + settings.linkProfile()
                                + " until it is restarted, and the cluster's is "
                                + wanted);
    }

    public NodeFolder folder() {
        return folder;
    }

    public FileStore store() {
        return store;
    }

    /** The job that a blob defines, which is brought if it is not here. */
    public Job definition(Digest blob, BlobSource source) throws IOException {
        store.fetchBlob(blob, source);
        return definitions.of(blob, () -> JobCodec.decode(store.open(blob, 0)));
    }

    public Readings<Job> definitions() {
        return definitions;
    }

    @Override
    public OptionalLong size(Digest digest) throws IOException {
        return ProbeBlob.is(digest) ? OptionalLong.of(ProbeBlob.BYTES) : store.size(digest);
    }

    @Override
    public InputStream open(Digest digest, long offset) throws IOException {
        return ProbeBlob.is(digest) ? ProbeBlob.open(offset) : store.open(digest, offset);
    }

    @Override
    public void put(Digest digest, InputStream bytes) throws IOException {
        store.put(digest, bytes);
    }
}
