package org.orrery.simulator.world;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.orrery.api.adapter.Annex;
import org.orrery.api.adapter.Blame;
import org.orrery.api.model.Node;
import org.orrery.protocol.model.Outcome;

/** A node's annex. Its queue and its programs go on whatever befalls that node. */
public final class VirtualAnnex {
    private static final String NAME = "annex";

    private final VirtualNode host;
    private @Nullable Annex annex;
    private boolean isInstalled;
    private double waitSeconds;
    private @Nullable String refusal;

    VirtualAnnex(VirtualNode host) {
        this.host = host;
    }

    /** Installs an adapter that offers this. */
    public void install(Annex offered) {
        annex = offered;
        setInstalled(true);
    }

    /** Removes that adapter, or brings it back. */
    public void setInstalled(boolean installed) {
        isInstalled = installed;
        host.renewOffer();
    }

    /** What is handed over from now on really waits for so long. */
    public void setWaitSeconds(double seconds) {
        waitSeconds = seconds;
    }

    /** What is handed over from now on is refused in these words, or with none, is taken. */
    public void setRefusal(@Nullable String words) {
        refusal = words;
    }

    /** Ends all that runs there, as a preemption or the loss of its machines does. */
    public void evict(Blame blame) {
        host.processes.evict(Outcome.failed(blame, "it was evicted"));
    }

    /** As it is, or was when it was last offered. */
    Optional<Node> node() {
        return Optional.ofNullable(annex).map(known -> known.asNode(NAME, host.id()));
    }

    Optional<Node> offered() {
        return node().filter(known -> isInstalled);
    }

    double waitSeconds() {
        return waitSeconds;
    }

    Optional<Outcome> refusal() {
        return Optional.ofNullable(refusal).map(words -> Outcome.failed(Blame.ANNEX, words));
    }
}
