package org.orrery.node.internal;

import java.io.IOException;

/** A plug-in is missing, or a call to it did not return as it should. The message is for users. */
sealed class PluginFault extends IOException {
    private static final long serialVersionUID = 1L;

    PluginFault(String message) {
        super(message);
    }

    /** The call was given up, and may still be under way. */
    static final class Hang extends PluginFault {
        private static final long serialVersionUID = 1L;

        Hang(String message) {
            super(message);
        }
    }
}
