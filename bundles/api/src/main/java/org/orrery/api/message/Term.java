package org.orrery.api.message;

/** One mapper's time in office. Its number is above that of the same node's earlier terms. */
public record Term(String mapper, long number) {}
