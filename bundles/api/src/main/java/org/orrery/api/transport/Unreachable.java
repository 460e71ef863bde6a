package org.orrery.api.transport;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A peer cannot be reached from here, which says nothing of what it has, or of other routes. */
public final class Unreachable extends IOException {
    private static final long serialVersionUID = 1L;

    public Unreachable(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
