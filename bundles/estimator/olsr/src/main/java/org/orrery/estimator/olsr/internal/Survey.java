package org.orrery.estimator.olsr.internal;

/** A radio's counters for the channel that it uses, since its driver last cleared them. */
record Survey(String channel, long activeMillis, long busyMillis) {
    /**
     * What has been counted after an earlier survey. Counters start again when a radio is restarted
     * or retuned, and with some drivers at every reading.
     */
    Survey since(Survey earlier) {
        boolean continues =
                channel.equals(earlier.channel)
                        && activeMillis >= earlier.activeMillis
                        && busyMillis >= earlier.busyMillis;
        return continues
                ? new Survey(
                        channel,
                        activeMillis - earlier.activeMillis,
                        busyMillis - earlier.busyMillis)
                : this;
    }
}
