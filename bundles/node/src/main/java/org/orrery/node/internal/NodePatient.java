package org.orrery.node.internal;

import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.orrery.api.host.Mail;
import org.orrery.api.model.Digest;
import org.orrery.api.transport.DataTransport;
import org.orrery.api.transport.Peer;
import org.orrery.node.internal.guard.Plugin;
import org.orrery.node.internal.guard.Plugins;
import org.orrery.node.internal.home.Home;
import org.orrery.node.internal.home.NodeSettings;
import org.orrery.node.internal.transfer.Peers;
import org.orrery.protocol.cluster.Refusal;
import org.orrery.protocol.history.Rollout;
import org.orrery.protocol.model.Uptake;
import org.orrery.protocol.upgrade.Patient;
import org.orrery.protocol.upgrade.Patient.Finding;
import org.orrery.protocol.upgrade.Patient.Finding.Kind;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/**
 * What the bundle that upgrades a node asks of it. It runs from the start, since other nodes call
 * on it as their witness.
 */
@Component(immediate = true)
public final class NodePatient implements Patient {
    private static final int MAX_WITNESSES = 3;

    private final Home home;
    private final Plugins plugins;
    private final Peers peers;
    private final MapperHost mapper;
    private final ExecutorHost executor;
    private final Echo echo;

    @Activate
    public NodePatient(
            @Reference Home home,
            @Reference Plugins plugins,
            @Reference Peers peers,
            @Reference MapperHost mapper,
            @Reference ExecutorHost executor,
            @Reference Mail mail) {
        this.home = home;
        this.plugins = plugins;
        this.peers = peers;
        this.mapper = mapper;
        this.executor = executor;
        echo = new Echo(mail);
    }

    @Deactivate
    void deactivate() {
        echo.close();
    }

    @Override
    public List<Rollout> rollouts() {
        return executor.rollouts();
    }

    @Override
    public void announce(@Nullable Uptake uptake, List<String> notices) {
        executor.offers().announce(uptake, notices);
    }

    @Override
    public InputStream fetch(Digest blob) throws IOException {
        return peers.ask(
                peers.others(),
                source -> {
                    home.store().keepBlob(blob, source);
                    return home.store().open(blob, 0);
                });
    }

    @Override
    public List<String> witnesses() {
        return peers.others().stream().map(Peer::node).limit(MAX_WITNESSES).toList();
    }

    @Override
    public boolean hears(List<String> witnesses) throws InterruptedException {
        return echo.hears(witnesses, home.charter().lostAfter());
    }

    @Override
    public List<Finding> examine(List<String> witnesses) throws InterruptedException {
        NodeSettings settings = executor.settings();
        List<Finding> findings = new ArrayList<>();
        findings.add(
                new Finding(
                        "offer",
                        Kind.DELAY,
                        executor.offers()
                                .settingsFault()
                                .map(why -> "its settings are not valid: " + why)
                                .orElse(null)));
        findings.add(
                drill(
                        "a probe task",
                        Kind.ABILITY,
                        () ->
                                Drills.run(
                                        plugins.adapters.named(settings.adapter()),
                                        home.folder())));
        findings.add(
                drill(
                        "a probe plan",
                        Kind.ABILITY,
                        () -> Drills.plan(plugins.schedulers.named(mapper.usualScheduler()))));
        findings.add(
                new Finding(
                        "transports",
                        Kind.ABILITY,
                        plugins.transports.all().isEmpty() ? Peers.NO_TRANSPORT : null));
        boolean isInReach = (witnesses.isEmpty() || hears(witnesses)) && hasMapper();
        findings.add(
                new Finding(
                        Finding.CLUSTER,
                        Kind.REACH,
                        isInReach ? null : "the cluster is out of its reach"));
        if (isInReach) {
            Peer self = new Peer(home.node(), Offers.urls(settings));
            List<Peer> others =
                    peers.others().stream()
                            .filter(peer -> witnesses.contains(peer.node()))
                            .toList();
            Duration patience = home.charter().longestPatience();
            for (Plugin<DataTransport> transport : plugins.transports.all()) {
                findings.add(
                        drill(
                                "a transfer from it by " + transport.name(),
                                Kind.ABILITY,
                                () -> Drills.fetch(transport, List.of(self), patience)));
                findings.add(
                        drill(
                                "a transfer to it by " + transport.name(),
                                Kind.REACH,
                                () -> Drills.fetch(transport, others, patience)));
            }
        }
        return findings;
    }

    private boolean hasMapper() {
        try {
            return executor.mapper().isPresent();
        } catch (Refusal stopped) {
            return false;
        }
    }

    private static Finding drill(String subject, Kind kind, Drill drill) {
        try {
            drill.run();
            return new Finding(subject, kind, null);
        } catch (IOException e) {
            return new Finding(subject, kind, subject + " failed: " + e.getMessage());
        }
    }

    private interface Drill {
        void run() throws IOException;
    }
}
