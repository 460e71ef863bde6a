package org.orrery.formats.files.internal;

import static org.orrery.formats.files.internal.Quoting.quote;

import org.orrery.formats.files.BadInput;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Explains YAML's syntax errors, with the cure for those that job files invite. */
final class YamlFaults {
    private YamlFaults() {}

    static Place place(String file, Mark mark) {
        return new Place(file, mark.getLine() + 1, mark.getColumn() + 1);
    }

    static BadInput explain(String file, String text, YamlEngineException fault) {
        if (fault instanceof MarkedYamlEngineException marked
                && marked.getProblemMark().isPresent()) {
            Mark mark = marked.getProblemMark().get();
            int offset = text.offsetByCodePoints(0, mark.getIndex());
            return place(file, mark).refusal("not valid YAML: " + cause(marked, text, offset));
        }
        if (fault instanceof ReaderException unprintable) {
            String character = Character.toString(unprintable.getCodePoint());
            return Place.after(file, text.substring(0, Math.max(0, text.indexOf(character))))
                    .refusal(
                            "not valid YAML: the character "
                                    + quote(character)
                                    + " is not allowed");
        }
        return new Place(file, 1, 1).refusal("not valid YAML: " + fault.getMessage());
    }

    private static String cause(MarkedYamlEngineException fault, String text, int offset) {
        if (text.startsWith("${", offset - 1)) {
            return "inside [...] or {...}, put text with ${...} in quotes, as in [\"${item}\"]";
        }
        if (text.startsWith("\t", offset)) {
            return "indent with spaces, not tabs";
        }
        String problem = fault.getProblem().strip().replaceAll("\\p{Cntrl}", " ");
        if (problem.startsWith("mapping values are not allowed")) {
            return "unexpected ':'; check the indentation, and put text that holds ': ' in quotes";
        }
        return fault.getContextMark()
                .map(
                        start ->
                                "%s (%s from line %d)"
                                        .formatted(
                                                problem, fault.getContext(), start.getLine() + 1))
                .orElse(problem);
    }
}
