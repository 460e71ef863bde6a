package org.orrery.examples.anomaly;

/** One row of telemetry. */
record Reading(Time time, double value) {}
