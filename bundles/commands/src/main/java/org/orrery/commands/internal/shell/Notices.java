package org.orrery.commands.internal.shell;

import java.util.function.Consumer;
import org.orrery.commands.internal.client.Waiter;

/** Tells the user why a command waits, each time that the reason changes. */
public final class Notices implements Waiter {
    private final Consumer<String> note;
    private String last = "";

    public Notices(Consumer<String> note) {
        this.note = note;
    }

    @Override
    public void waiting(String reason) {
        if (!reason.equals(last)) {
            last = reason;
            note.accept(reason);
        }
    }
}
