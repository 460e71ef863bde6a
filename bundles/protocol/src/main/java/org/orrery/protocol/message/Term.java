package org.orrery.protocol.message;

/**
 * One mapper's time in office.
 *
 * @param number drawn at random, so that it is unique even if a node has lost its disk
 */
public record Term(String mapper, long number) {}
