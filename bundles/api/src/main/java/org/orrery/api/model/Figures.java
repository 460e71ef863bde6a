package org.orrery.api.model;

import java.math.BigDecimal;
import java.math.MathContext;

/** Measures travel as text, where digits that mean nothing cost radio time. */
public final class Figures {
    private static final MathContext DIGITS = new MathContext(4);

    private Figures() {}

    /**
     * A measure, to four digits.
     *
     * @throws IllegalArgumentException if it is negative or no number
     */
    public static double measured(String name, double value) {
        if (!Double.isFinite(value) || value < 0) {
            throw new IllegalArgumentException(name + " must be 0 or more, but is " + value);
        }
        return new BigDecimal(value, DIGITS).doubleValue();
    }
}
