package org.orrery.engine.membership;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.orrery.protocol.message.Term;

/**
 * The conditions on which a candidate becomes the mapper.
 *
 * @param fallen the previous mapper, if it was found to be gone
 * @param grace how long the other members get to report before their work is done again
 */
public record Office(Term term, @Nullable String fallen, Duration grace) {}
