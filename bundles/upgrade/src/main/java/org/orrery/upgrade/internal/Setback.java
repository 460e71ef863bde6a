package org.orrery.upgrade.internal;

import org.orrery.protocol.history.Rollout;

/**
 * Why trials of an upgrade have failed on this node. The more surely the upgrade is to blame, the
 * more strikes that counts.
 *
 * @param isOfReach whether the last one failed only in that the cluster was out of reach
 */
record Setback(String cause, int strikes, boolean isOfReach) {
    private static final int OUT = 4;

    static Setback defect(String cause) {
        return new Setback(cause, OUT, false);
    }

    /** It may have been the power. */
    static Setback crash() {
        return new Setback("it went down or hung in the middle of its trial", OUT / 2, false);
    }

    /** It was most likely the link. */
    static Setback cutOff(String cause) {
        return new Setback(cause, 1, true);
    }

    /** This one, once the node is well again after going back, which casts doubt on the upgrade. */
    Setback cured() {
        return isOfReach ? new Setback(cause, OUT / 2, true) : this;
    }

    Setback then(Setback next) {
        return new Setback(next.cause, strikes + next.strikes, next.isOfReach);
    }

    /**
     * Whether the node tries no more. A crash stops a rollout, but is no reason to lag behind one
     * that is committed.
     */
    boolean rulesOut(Rollout rollout) {
        return strikes >= OUT || (rollout.isOpen() && !isOfReach);
    }
}
