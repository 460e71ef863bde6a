package org.orrery.itests;

/**
 * The category of tests that run only under {@code -Pheavy}, as in {@code .ci/full}. It is for a
 * slow test of real processes whose main path a quicker test or the simulator also takes.
 */
public interface Heavy {}
