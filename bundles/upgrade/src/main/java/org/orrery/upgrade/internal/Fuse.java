package org.orrery.upgrade.internal;

import java.io.IOException;

/** Restarts a node whose trial has stopped making steps, which puts it back as it was. */
interface Fuse {
    /** A trial has begun. The fuse goes out when it ends. */
    void light() throws IOException;

    /** The trial has made a step. */
    void feed() throws IOException;

    /** Only a restart can help. */
    void blow() throws IOException;
}
