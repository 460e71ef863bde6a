package org.orrery.protocol.mission;

/** Where a mission stands. Between the two sides of a partition, the later of these wins. */
public enum MissionState {
    RUNNING,
    /** Nothing arrives or starts. Its buffers are kept. */
    STOPPED,
    /** It is stopped, and its items and files have been given up. */
    DISCARDED
}
