package org.orrery.node.internal;

import java.io.IOException;

/** A plug-in is missing, or a call to it did not return as it should. The message is for users. */
final class PluginFault extends IOException {
    private static final long serialVersionUID = 1L;

    PluginFault(String message) {
        super(message);
    }
}
