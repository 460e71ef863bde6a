package org.orrery.engine.mapper;

import java.time.Duration;

/**
 * What an operator can set of the mapper.
 *
 * @param suspectAfter the silence after which a node is shown as suspect
 * @param lostAfter the silence after which its work is taken away
 * @param reviewPeriod how often the plan is compared with a fresh one while tasks wait
 * @param assumedBytesPerSecond the rate between nodes of which nothing is known
 */
public record MapperSettings(
        Duration suspectAfter,
        Duration lostAfter,
        Duration reviewPeriod,
        double assumedBytesPerSecond) {}
