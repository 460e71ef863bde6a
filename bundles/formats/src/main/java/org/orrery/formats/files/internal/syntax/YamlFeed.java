package org.orrery.formats.files.internal.syntax;

import java.io.IOException;
import java.io.StringReader;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/**
 * Feeds text to the YAML scanner, and stops it from looking further ahead than any text may be
 * long. The scanner holds a whole word or line at four bytes a character and copies it at each
 * refill, while its own limit is checked only between tokens.
 */
final class YamlFeed extends StringReader {
    /** The scanner has looked too far ahead of its mark. */
    static final class Overrun extends YamlEngineException {
        private static final long serialVersionUID = 1L;

        Overrun() {
            super("a text is too long");
        }
    }

    private final StreamReader stream;
    private int fedCodePoints;

    YamlFeed(LoadSettings settings, String text) {
        super(text);
        stream = new StreamReader(settings, this);
    }

    /** What the scanner is to read. */
    StreamReader stream() {
        return stream;
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        int count = super.read(buffer, offset, length);
        if (count > 0) {
            if (fedCodePoints - stream.getIndex() > Limit.TEXT.most()) {
                throw new Overrun();
            }
            fedCodePoints += Character.codePointCount(buffer, offset, count);
        }
        return count;
    }
}
