package org.orrery.adapter.slurm.internal;

import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.orrery.api.adapter.Adapter;
import org.orrery.api.adapter.Blame;

/**
 * How an attempt has ended.
 *
 * @param status its program's, if that has left one
 * @param blame null if the status says all
 */
record Ending(OptionalInt status, @Nullable Blame blame, String cause) {
    /** That of one which has been stopped before its program could say anything. */
    static final Ending STOPPED = new Ending(OptionalInt.empty(), null, "");

    static Ending exit(int status) {
        return new Ending(OptionalInt.of(status), null, "");
    }

    static Ending failure(Blame blame, String cause) {
        return new Ending(OptionalInt.empty(), blame, cause);
    }

    boolean isSuccess() {
        return status.equals(OptionalInt.of(0));
    }

    void tell(Adapter.Listener listener) {
        if (blame == null) {
            listener.ended(status);
        } else {
            listener.failed(blame, cause);
        }
    }
}
