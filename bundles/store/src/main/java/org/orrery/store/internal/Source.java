package org.orrery.store.internal;

import java.io.IOException;
import java.io.OutputStream;

/** Where the bytes of one blob come from. */
@FunctionalInterface
public interface Source {
    /** Streams them from {@code offset} to their end into {@code sink}, which it leaves open. */
    void copy(long offset, OutputStream sink) throws IOException;
}
