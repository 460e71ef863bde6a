package org.orrery.transport.broker.internal;

import io.moquette.interception.AbstractInterceptHandler;
import io.moquette.interception.messages.InterceptExceptionMessage;

/**
 * Notices the death of one of Moquette's threads. Any exception kills one, none takes its place,
 * and its clients' connections still answer pings.
 */
final class Undertaker extends AbstractInterceptHandler {
    private final Runnable onDeath;

    Undertaker(Runnable onDeath) {
        this.onDeath = onDeath;
    }

    @Override
    public String getID() {
        return "orrery";
    }

    @Override
    public Class<?>[] getInterceptedMessageTypes() {
        return new Class<?>[] {InterceptExceptionMessage.class};
    }

    /** Moquette has logged the cause. This is the dying thread, which a stop would wait for. */
    @Override
    public void onSessionLoopError(Throwable cause) {
        new Thread(onDeath, "orrery-broker").start();
    }
}
