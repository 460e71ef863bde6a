package org.orrery.api.model;

/** How urgent a job is, from least to most. */
public enum Priority {
    LOW,
    MEDIUM,
    HIGH
}
