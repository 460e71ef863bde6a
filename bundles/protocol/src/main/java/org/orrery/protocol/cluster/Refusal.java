package org.orrery.protocol.cluster;

/** A request that cannot be met. The message is for the user. */
public final class Refusal extends Exception {
    private static final long serialVersionUID = 1L;

    private final Kind kind;

    public Refusal(Kind kind, String message) {
        super(message);
        this.kind = kind;
    }

    /** Whose fault it is. */
    public Kind kind() {
        return kind;
    }

    /** The kinds of refusal. */
    public enum Kind {
        /** The request is wrong, and would be refused again. */
        INVALID,
        /** The caller's credential does not allow it. */
        FORBIDDEN,
        /** It names something that is not there. */
        UNKNOWN,
        /** It relies on blobs that have to be uploaded first. */
        INCOMPLETE,
        /** The mapper is working on it, and the same request will tell how far it has got. */
        PENDING,
        /** The caller asks too often, and may ask again in a moment. */
        TOO_MANY,
        /** The cluster cannot answer now. */
        UNAVAILABLE
    }
}
