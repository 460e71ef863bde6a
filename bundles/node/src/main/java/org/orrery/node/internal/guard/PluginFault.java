package org.orrery.node.internal.guard;

import java.io.IOException;

/** A plug-in is missing, or a call to it did not return as it should. The message is for users. */
public sealed class PluginFault extends IOException {
    private static final long serialVersionUID = 1L;

    public PluginFault(String message) {
        super(message);
    }

    /** The call was given up, and may still be under way. */
    public static final class Hang extends PluginFault {
        private static final long serialVersionUID = 1L;

        Hang(String message) {
            super(message);
        }
    }
}
