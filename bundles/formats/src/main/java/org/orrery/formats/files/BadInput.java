package org.orrery.formats.files;

/**
 * A mistake in what a user gave. The message is complete and is shown without a stack trace. For a
 * mistake within a file it reads {@code FILE:LINE:COLUMN: cause}.
 */
public final class BadInput extends Exception {
    private static final long serialVersionUID = 1L;

    public BadInput(String message) {
        super(message);
    }
}
