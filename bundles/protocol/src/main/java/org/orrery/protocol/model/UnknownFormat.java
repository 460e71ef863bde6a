package org.orrery.protocol.model;

import java.io.IOException;

/**
 * Something is stored in a form that this version cannot read. Whoever meets it leaves it as it is.
 */
public final class UnknownFormat extends IOException {
    private static final long serialVersionUID = 1L;

    /** The file or folder at {@code place} names a format other than the one that is known. */
    public UnknownFormat(Object place, Object found, Object known) {
        this(place, "it has the format '" + found + "', and this version knows '" + known + "'");
    }

    /** It names none that is unknown, but holds what no earlier version has written. */
    public UnknownFormat(Object place, String sign) {
        super(place + " is from a later version of Orrery, and is left as it is: " + sign);
    }
}
