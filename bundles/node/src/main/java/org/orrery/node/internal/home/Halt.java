package org.orrery.node.internal.home;

import java.io.IOException;
import org.orrery.api.host.Trial;
import org.orrery.node.internal.guard.Threads;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceReference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Ends this node's process, for a reason that another start would not cure. */
public final class Halt {
    /** That of bad input. The systemd unit does not restart a node that ends with it. */
    private static final int EXIT_STATUS = 2;

    private static final Logger LOG = LoggerFactory.getLogger(Halt.class);

    private Halt() {}

    /**
     * Ends a node that cannot read what it has stored. Its tasks run on, for a version that can. An
     * upgrade that is on trial is left to fail, and to be taken back.
     */
    public static <E extends IOException> E over(E unreadable) {
        BundleContext context = FrameworkUtil.getBundle(Halt.class).getBundleContext();
        ServiceReference<Trial> reference = context.getServiceReference(Trial.class);
        Trial trial = reference == null ? null : context.getService(reference);
        if (trial == null || !trial.isUnderWay()) {
            leave(String.valueOf(unreadable.getMessage()), () -> {});
        }
        return unreadable;
    }

    /** Returns at once. */
    public static void leave(String reason, Runnable lastRites) {
        Threads.named("departure")
                .newThread(
                        () -> {
                            LOG.error("This node stops: {}", reason);
                            System.err.println("orrery: " + reason);
                            lastRites.run();
                            System.exit(EXIT_STATUS);
                        })
                .start();
    }
}
