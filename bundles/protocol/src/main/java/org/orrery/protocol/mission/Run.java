package org.orrery.protocol.mission;

import org.jspecify.annotations.Nullable;

/**
 * What makes a job a run of an application.
 *
 * @param buffer the one that its items are from, if the application reads one
 * @param call the event that it answers, if any
 */
public record Run(
        String mission,
        String application,
        Serial serial,
        @Nullable String buffer,
        Serials items,
        @Nullable Serial call) {
    /** The id of its job. */
    public String job() {
        return name() + "." + serial;
    }

    /** The name of its job, which all the application's runs share, and so their profiles. */
    public String name() {
        return mission + "." + application;
    }

    /** All that it answers for: its items and its event. */
    public Serials charge() {
        return items.plus(Serials.of(call));
    }
}
