package org.orrery.formats.files.internal.syntax;

import org.orrery.formats.files.BadInput;

/** Counts what a document holds while it is parsed, as if its aliases were written out. */
public final class Tally {
    // With its place, and its entry in the list or map that holds it.
    private static final int BYTES_PER_SCALAR = 130;
    private static final int BYTES_PER_COLLECTION = 200;
    private static final int BYTES_PER_ENTRY = 50;

    /** What a reader makes of a value, beside the value itself. */
    private static final int BYTES_PER_VALUE_READ = 32;

    /** A number of values, and the characters in them. */
    record Size(long values, long characters) {}

    private final Heap heap;
    private long values;
    private long characters;

    public Tally(Heap heap) {
        this.heap = heap;
    }

    /** The refusal of a text that a parser has given up on. */
    static BadInput tooLong(Place place) {
        return Limit.TEXT.refusal("one text", place);
    }

    Value.Scalar scalar(Place place, String text, boolean nullLike) throws BadInput {
        if (text.length() > Limit.TEXT.most()) {
            throw tooLong(place);
        }
        add(1, text.length(), "the file", place);
        heap.claim(BYTES_PER_SCALAR + text.length(), place);
        return new Value.Scalar(place, text, nullLike);
    }

    /** A list or a map starts. */
    void collection(Place place) throws BadInput {
        add(1, 0, "the file", place);
        heap.claim(BYTES_PER_COLLECTION, place);
    }

    /** An alias shares its anchor's value, but readers go through that once more. */
    void alias(Size anchored, Place place) throws BadInput {
        add(
                anchored.values(),
                anchored.characters(),
                "the file, with its aliases written out,",
                place);
        entries(1, place);
    }

    /** Values that have been counted get so many more entries in lists or maps. */
    public void entries(int count, Place place) throws BadInput {
        heap.claim((long) count * BYTES_PER_ENTRY, place);
    }

    Size soFar() {
        return new Size(values, characters);
    }

    Size since(Size earlier) {
        return new Size(values - earlier.values(), characters - earlier.characters());
    }

    /** The document that starts at {@code start} is whole, and is about to be read. */
    public void finish(Place start) throws BadInput {
        heap.claim(values * BYTES_PER_VALUE_READ, start);
    }

    private void add(long moreValues, long moreCharacters, String whole, Place place)
            throws BadInput {
        values += moreValues;
        characters += moreCharacters;
        Limit.FILE_VALUES.require(values, whole, place);
        Limit.CHARACTERS.require(characters, whole, place);
    }
}
