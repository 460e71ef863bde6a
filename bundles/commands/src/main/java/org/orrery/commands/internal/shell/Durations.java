package org.orrery.commands.internal.shell;

import java.math.BigDecimal;
import org.orrery.formats.files.Units;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads an option's seconds as files have them. */
public final class Durations implements ITypeConverter<Double> {
    @Override
    public Double convert(String text) {
        return Units.seconds(text)
                .map(BigDecimal::doubleValue)
                .orElseThrow(
                        () ->
                                new TypeConversionException(
                                        "'" + text + "' is not a duration, as in 90, 90s or 2m"));
    }
}
