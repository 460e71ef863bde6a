package org.orrery.commands.internal.client;

import java.io.IOException;

/** Is told, again and again, why a request is taking long. */
@FunctionalInterface
public interface Waiter {
    /** The request goes on once this returns. */
    void waiting(String reason) throws IOException, InterruptedException;
}
