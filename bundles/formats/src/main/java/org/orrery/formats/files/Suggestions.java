package org.orrery.formats.files;

import java.util.Arrays;
import java.util.Collection;
import java.util.Locale;

/** Guesses which known name a misspelt one stands for. */
public final class Suggestions {
    /** Words that share a stem this long may differ more, as "retry" and "retries" do. */
    private static final int STEM_LENGTH = 3;

    /** No name is longer, and comparing two takes time quadratic in their length. */
    private static final int MAX_LENGTH = 255;

    private Suggestions() {}

    /**
     * Returns {@code "; did you mean 'x'?"} for the known name closest to {@code typed}, or an
     * empty string if none is close. Of equally close names, the first in alphabetical order wins.
     */
    public static String hint(String typed, Collection<String> known) {
        if (typed.length() > MAX_LENGTH) {
            return "";
        }
        String wanted = typed.toLowerCase(Locale.ROOT);
        String best = null;
        int fewestEdits = Integer.MAX_VALUE;
        for (String name : known) {
            String candidate = name.toLowerCase(Locale.ROOT);
            int allowed = Math.min(fewestEdits, allowedEdits(wanted, candidate));
            if (Math.abs(wanted.length() - candidate.length()) > allowed) {
                continue;
            }
            int edits = edits(wanted, candidate);
            if (edits <= allowed
                    && (best == null || edits < fewestEdits || name.compareTo(best) < 0)) {
                best = name;
                fewestEdits = edits;
            }
        }
        return best == null ? "" : "; did you mean '" + best + "'?";
    }

    private static int allowedEdits(String one, String other) {
        int longer = Math.max(one.length(), other.length());
        return one.regionMatches(0, other, 0, STEM_LENGTH) ? longer / 2 : (longer + 1) / 3;
    }

    /** Counts insertions, deletions, replacements and swaps of neighbours. */
    private static int edits(String from, String to) {
        int[] twoBack = new int[to.length() + 1];
        int[] previous = new int[to.length() + 1];
        int[] row = new int[to.length() + 1];
        Arrays.setAll(previous, j -> j);
        for (int i = 1; i <= from.length(); i++) {
            row[0] = i;
            for (int j = 1; j <= to.length(); j++) {
                int replace = previous[j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                row[j] = Math.min(replace, Math.min(previous[j], row[j - 1]) + 1);
                if (i > 1
                        && j > 1
                        && from.charAt(i - 1) == to.charAt(j - 2)
                        && from.charAt(i - 2) == to.charAt(j - 1)) {
                    row[j] = Math.min(row[j], twoBack[j - 2] + 1);
                }
            }
            int[] spare = twoBack;
            twoBack = previous;
            previous = row;
            row = spare;
        }
        return previous[to.length()];
    }
}
