package org.orrery.api.model;

import org.jspecify.annotations.Nullable;

/**
 * A node's background load, as it is and as it is expected to be.
 *
 * @param now over the last few seconds
 * @param expected the mean over the next window
 * @param forecaster the plug-in that expects it, or null if the recent load is taken to go on
 */
public record Outlook(Load now, Load expected, @Nullable String forecaster) {
    public static final Outlook IDLE = new Outlook(Load.NONE, Load.NONE, null);
}
