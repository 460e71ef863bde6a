package org.orrery.formats.files.internal.syntax;

/** Puts users' text into messages, which stay one short line whatever that text holds. */
public final class Quoting {
    private static final int MAX_CHARACTERS = 250;

    private Quoting() {}

    public static String quote(String text) {
        StringBuilder quoted = new StringBuilder("'");
        for (int c : text.codePoints().limit(MAX_CHARACTERS).toArray()) {
            if (c == '\n') {
                quoted.append("\\n");
            } else if (isInvisible(c)) {
                quoted.append("\\u%04X".formatted(c));
            } else {
                quoted.appendCodePoint(c);
            }
        }
        boolean cut = text.codePointCount(0, text.length()) > MAX_CHARACTERS;
        return quoted.append(cut ? "...'" : "'").toString();
    }

    private static boolean isInvisible(int c) {
        return Character.isISOControl(c)
                || Character.getType(c) == Character.FORMAT
                || (c != ' ' && Character.isSpaceChar(c));
    }
}
