package org.orrery.commands.internal.cluster;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Content;
import org.orrery.api.model.Digest;
import org.orrery.commands.internal.base.Failure;
import org.orrery.commands.internal.client.UpgradeClient;
import org.orrery.commands.internal.shell.Notices;
import org.orrery.commands.internal.shell.Subcommand;
import org.orrery.commands.internal.text.UpgradeReports;
import org.orrery.formats.files.FileFaults;
import org.orrery.formats.wire.ApiBodies;
import org.orrery.protocol.cluster.UpgradeView;
import org.orrery.protocol.model.Upgrade;
import org.orrery.protocol.model.Uptake;
import org.orrery.security.Credentials;
import org.orrery.security.Signatures;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command {@code upgrade}. */
@Command(
        name = "upgrade",
        description = {
            "Roll out a signed file, or install a feature, on every node, and wait for the outcome.",
            "One node goes first, and the mapper's last. If any fails, all go back. Ctrl-C leaves the rollout running."
        })
public final class RollOut extends Subcommand {
    private static final Duration POLL = Duration.ofMillis(300);

    /** What is taken for a feature's name, unless a file has it. */
    private static final Pattern FEATURE =
            Pattern.compile("(?i)(?!.*\\.(jar|kar|zip|cfg)$)\\w[\\w.-]*");

    @Parameters(
            arity = "0..1",
            paramLabel = "FILE",
            description =
                    "A bundle, a KAR or a jar of .cfg files; or the name of a feature that the nodes know.")
    private @Nullable Path file;

    @Option(names = "--node", split = ",", paramLabel = "NODE", description = "Only these nodes.")
    private List<String> nodes = new ArrayList<>();

    @Option(
            names = "--rollback",
            description =
                    "Take back the latest upgrade in force, or call off one that is under way.")
    private boolean rollback;

    @Option(names = "--history", description = "List the upgrades so far.")
    private boolean history;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (Stream.of(file != null, rollback, history).filter(given -> given).count() != 1
                || (file == null && !nodes.isEmpty())) {
            throw Failure.badInput(
                    "give a FILE, with or without --node, or else --rollback or --history (see 'orrery upgrade --help')");
        }
        if (file != null) {
            ApiBodies.UpgradeOrder order = order(file);
            UpgradeClient cluster = orrery().connect().upgrades();
            return follow(
                    cluster,
                    cluster.order(order, order.file() == null ? null : file),
                    Upgrade.State.COMMITTED);
        }
        UpgradeClient cluster = orrery().connect().upgrades();
        List<UpgradeView> all = cluster.all();
        if (rollback) {
            return takeBack(cluster, all);
        }
        orrery().answer(new ApiBodies.Upgrades(all), () -> UpgradeReports.history(all));
        return 0;
    }

    private ApiBodies.UpgradeOrder order(Path given) throws IOException {
        String name = String.valueOf(given.getFileName());
        List<String> ids = nodes.stream().map(String::strip).distinct().toList();
        if (!Files.isRegularFile(given)
                && given.equals(orrery().caller().directory().resolve(name))
                && FEATURE.matcher(name).matches()) {
            return new ApiBodies.UpgradeOrder(name, null, null, ids);
        }
        Sign.requireFile(given);
        Credentials trust = orrery().cluster().pass(orrery().caller().home()).credentials();
        try (DigestInputStream bytes =
                new DigestInputStream(Files.newInputStream(given), Digest.newHash())) {
            // Each node checks it too, but this spares the links.
            Signatures.verify(given, trust);
            long size = bytes.transferTo(OutputStream.nullOutputStream());
            return new ApiBodies.UpgradeOrder(
                    name, new Content(Digest.of(bytes.getMessageDigest()), size), null, ids);
        } catch (IOException e) {
            throw Failure.badInput(given + ": " + FileFaults.cause(e));
        }
    }

    private int takeBack(UpgradeClient cluster, List<UpgradeView> all)
            throws IOException, InterruptedException {
        Optional<UpgradeView> open =
                all.stream().filter(each -> each.state() == Upgrade.State.ROLLING).findAny();
        if (open.isPresent()) {
            return follow(cluster, cluster.cancel(open.get()), Upgrade.State.FAILED);
        }
        UpgradeView last =
                all.stream()
                        .filter(UpgradeView::inForce)
                        .reduce((earlier, later) -> later)
                        .orElseThrow(
                                () ->
                                        Failure.badInput(
                                                "no upgrade is in force, so there is none to roll back"));
        return follow(
                cluster,
                cluster.order(
                        new ApiBodies.UpgradeOrder(last.upgrade().name(), null, last.id(), null),
                        null),
                Upgrade.State.COMMITTED);
    }

    /** Waits for its end, and until every node that is there has acted on that. */
    private int follow(UpgradeClient cluster, UpgradeView begun, Upgrade.State wanted)
            throws IOException, InterruptedException {
        Map<String, Notices> news = new HashMap<>();
        UpgradeView now = begun;
        while (!isOver(now)) {
            for (UpgradeView.Part node : now.nodes()) {
                if (node.away() || node.stage() != null) {
                    news.computeIfAbsent(node.id(), id -> new Notices(orrery()::note))
                            .waiting(UpgradeReports.part(node));
                }
            }
            Thread.sleep(POLL.toMillis());
            now =
                    cluster.all().stream()
                            .filter(each -> each.id().equals(begun.id()))
                            .findAny()
                            .orElse(now);
        }
        UpgradeView ended = now;
        orrery().answer(ended, () -> UpgradeReports.outcome(ended));
        return ended.state() == wanted ? 0 : Failure.FAILED;
    }

    /** One that has only just come back is left to catch up by itself. */
    private static boolean isOver(UpgradeView rollout) {
        return rollout.state() != Upgrade.State.ROLLING
                && rollout.nodes().stream()
                        .flatMap(node -> Stream.ofNullable(node.stage()))
                        .noneMatch(
                                stage ->
                                        stage.isOnTrial()
                                                || (stage == Uptake.Stage.READY
                                                        && rollout.state()
                                                                == Upgrade.State.FAILED));
    }
}
