package org.orrery.formats.files.internal.syntax;

import org.orrery.formats.files.BadInput;

/**
 * A position in a user's file. Lines and columns count from 1.
 *
 * @param file the file's name as the user typed it
 */
public record Place(String file, int line, int column) {
    /** The place of the character that follows {@code before}, with which the file starts. */
    static Place after(String file, String before) {
        int breaks = (int) before.chars().filter(c -> c == '\n').count();
        return new Place(file, breaks + 1, before.length() - before.lastIndexOf('\n'));
    }

    /** An error at this place. */
    public BadInput refusal(String cause) {
        return new BadInput(file + ":" + line + ":" + column + ": " + cause);
    }

    /** An error at this place, because {@code what} already stands at {@code first}. */
    public BadInput duplicate(String what, Place first) {
        String column = first.line == line ? ", column " + first.column : "";
        return refusal("duplicate " + what + ": the first is on line " + first.line + column);
    }
}
