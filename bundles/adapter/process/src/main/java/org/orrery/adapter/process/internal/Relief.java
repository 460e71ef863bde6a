package org.orrery.adapter.process.internal;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A shell that is started while a long attempt runs, and put to rest when that ends, so that the
 * next attempt need not wait for one. After a very long attempt the wait is of no account, so one
 * that grows too old is not replaced.
 */
final class Relief implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Relief.class);

    private final @Nullable Kennel kennel;
    private @Nullable Shell shell;

    private Relief(@Nullable Kennel kennel, @Nullable Shell shell) {
        this.kennel = kennel;
        this.shell = shell;
    }

    static Relief none() {
        return new Relief(null, null);
    }

    static Relief start(Kennel kennel, long logLimitBytes) {
        try {
            return new Relief(kennel, kennel.start(logLimitBytes));
        } catch (IOException e) {
            LOG.debug("The next attempt will start its own supervisor", e);
            return none();
        }
    }

    void age() {
        if (shell != null && Kennel.isTooOld(shell)) {
            shell.letGo();
            shell = null;
        }
    }

    @Override
    public void close() {
        if (kennel != null && shell != null) {
            kennel.putToRest(shell);
        }
    }
}
