package org.orrery.engine.estimate;

import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Cores;
import org.orrery.api.model.Node;
import org.orrery.api.model.Outlook;
import org.orrery.protocol.model.Vitals;

/** A node, with its cores and what else wants them. */
public record Site(Node node, Cores cores, Outlook load) {
    /** A node that has yet to report is taken to be idle, with a core for each slot. */
    public static Site of(Node node, @Nullable Vitals vitals) {
        return vitals == null
                ? new Site(node, Cores.plain(Math.max(1, node.capacity().slots())), Outlook.IDLE)
                : new Site(node, vitals.cores(), vitals.load());
    }
}
