package org.orrery.formats.files.internal.syntax;

import static org.orrery.formats.files.internal.syntax.Quoting.quote;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.orrery.formats.files.BadInput;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;

/** Explains YAML's syntax errors, with the cure for those that job files invite. */
final class YamlFaults {
    private static final String PREFIX = "not valid YAML: ";

    /** Pasting from a web page leaves these where YAML needs a plain space. */
    private static final Pattern MISPLACED_NO_BREAK_SPACE =
            Pattern.compile("(?m)(?:^ *+-?|:)\u00A0");

    private YamlFaults() {}

    static Place place(String file, Mark mark) {
        return new Place(file, mark.getLine() + 1, mark.getColumn() + 1);
    }

    static BadInput explain(String file, String text, MarkedYamlEngineException fault) {
        Mark mark = fault.getProblemMark().orElseThrow();
        int offset = text.offsetByCodePoints(0, mark.getIndex());
        Matcher noBreakSpace = MISPLACED_NO_BREAK_SPACE.matcher(text).region(0, offset);
        if (noBreakSpace.find()) {
            return Place.after(file, text.substring(0, noBreakSpace.end() - 1))
                    .refusal(PREFIX + "this is a no-break space; type a plain one");
        }
        return place(file, mark).refusal(PREFIX + cause(fault, text, offset));
    }

    static BadInput explain(String file, String text, ReaderException fault) {
        String character = Character.toString(fault.getCodePoint());
        return Place.after(file, text.substring(0, text.indexOf(character)))
                .refusal(PREFIX + "the character " + quote(character) + " is not allowed");
    }

    private static String cause(MarkedYamlEngineException fault, String text, int offset) {
        String problem = fault.getProblem().strip().replaceAll("\\p{Cntrl}", " ");
        String context = Objects.requireNonNullElse(fault.getContext(), "");
        if (text.startsWith("${", offset - 1)) {
            return "inside [...] or {...}, put text with ${...} in quotes, as in [\"${item}\"]";
        }
        if (text.startsWith("\t", offset)) {
            return "indent with spaces, not tabs";
        }
        if (problem.startsWith("mapping values are not allowed")) {
            return "unexpected ':'; check the indentation, and put text that holds ': ' in quotes";
        }
        if (problem.startsWith("expected <block end>")) {
            return "unexpected text; check the indentation, and put a value that starts with a quote or a bracket in quotes as a whole";
        }
        if (context.endsWith("an alias") || context.endsWith("an anchor")) {
            return "* and & start an alias and an anchor; put the whole value in quotes";
        }
        if (problem.contains("escape")) {
            return "unknown escape in double quotes; write \\\\ for a backslash, or use single quotes";
        }
        return fault.getContextMark()
                .map(
                        start ->
                                "%s (%s from line %d)"
                                        .formatted(problem, context, start.getLine() + 1))
                .orElse(problem);
    }
}
