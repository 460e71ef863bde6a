package org.orrery.commands.internal.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.orrery.commands.caller.Caller;
import org.orrery.commands.internal.base.Text;
import org.orrery.commands.internal.client.ClusterClient;
import org.orrery.commands.internal.local.ClusterFolder;
import org.orrery.formats.files.Origin;
import org.orrery.formats.files.kinds.UserFile;
import org.orrery.formats.wire.Json;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** One use of a command: the options that all share, its cluster, and where its words go. */
public abstract class Invocation {
    private final Caller caller;
    private final boolean isInNode;
    private boolean hasAnswered;

    @Option(
            names = "--cluster",
            paramLabel = "DIR",
            scope = ScopeType.INHERIT,
            description =
                    "The cluster's folder. Default: $ORRERY_CLUSTER, or else ~/.orrery/cluster.")
    private @Nullable Path cluster;

    @Option(names = "--json", scope = ScopeType.INHERIT, description = "Print one JSON document.")
    private boolean json;

    protected Invocation(Caller caller, boolean isInNode) {
        this.caller = caller;
        this.isInNode = isInNode;
    }

    /** Whether it runs in a node's console, and not in a process of its own. */
    public boolean isInNode() {
        return isInNode;
    }

    /** For words that could not be parsed, but hold the option. */
    protected void assumeJson() {
        json = true;
    }

    public Caller caller() {
        return caller;
    }

    public boolean wantsJson() {
        return json;
    }

    /** The cluster that the user named, by option or by environment. */
    public Optional<ClusterFolder> namedCluster() {
        return Optional.ofNullable(cluster != null ? cluster : caller.cluster())
                .map(ClusterFolder::new);
    }

    public ClusterFolder cluster() {
        return namedCluster().orElseGet(ClusterFolder::usersOwn);
    }

    public ClusterClient connect() throws IOException, InterruptedException {
        return cluster()
                .connect(caller.home(), ClusterClient.TAKEOVER)
                .with(new Notices(this::note));
    }

    /** Prints a command's answer: the document under {@code --json}, and else the text. */
    public void answer(Object document, Supplier<String> text) throws IOException {
        hasAnswered = true;
        caller.out().println(json ? Json.pretty(document) : Text.printable(text.get()));
        caller.out().flush();
    }

    /** Tells the user how things go, away from the answer. */
    public void note(String line) {
        caller.err().println(Text.printable(line));
        caller.err().flush();
    }

    /** Says what was assumed of a file in another tool's format. */
    public void remark(Path file, Origin origin) {
        origin.remarks().forEach(remark -> note(file + ": " + remark));
    }

    /**
     * Says why a command ends, and returns its exit status. Standard output holds one document at
     * most.
     */
    protected int report(int exitStatus, String message) {
        note("orrery: " + message);
        if (json && !hasAnswered) {
            caller.out().println(new String(Json.bytes(Map.of("error", message)), UTF_8));
            caller.out().flush();
        }
        return exitStatus;
    }

    /** The same of a file that has just been read, which it returns. */
    public <T extends UserFile> T remarked(Path file, T read) {
        read.origin().ifPresent(origin -> remark(file, origin));
        return read;
    }
}
