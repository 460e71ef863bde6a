package org.orrery.estimator.olsr.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads what {@code iw dev DEVICE survey dump} prints: a block of lines for each channel. */
final class SurveyDump {
    private static final String HEADING = "Survey data from";
    private static final String FREQUENCY = "frequency";
    private static final String IN_USE = "[in use]";
    private static final String ACTIVE = "channel active time";
    private static final String BUSY = "channel busy time";
    private static final String RECEIVE = "channel receive time";
    private static final String TRANSMIT = "channel transmit time";
    private static final Set<String> COUNTERS = Set.of(ACTIVE, BUSY, RECEIVE, TRANSMIT);
    private static final Pattern MILLIS = Pattern.compile("(\\d{1,18})\\s+ms");

    private SurveyDump() {}

    /** The counters of the channel in use. */
    static Survey read(byte[] dump) throws IOException {
        List<Block> blocks = blocks(new String(dump, UTF_8).lines().toList());
        List<Block> chosen = blocks.stream().filter(block -> block.isInUse).toList();
        if (chosen.isEmpty()) {
            // Some drivers mark no channel, and `survey dump --radio` adds a block that has none.
            chosen = blocks.stream().filter(block -> !block.millis.isEmpty()).toList();
        }
        if (chosen.isEmpty()) {
            throw new IOException(
                    "no channel has a '" + ACTIVE + "'; the radio's driver may keep no survey");
        }
        if (chosen.size() > 1) {
            throw new IOException(
                    "lines %d and %d: exactly one channel must be marked %s"
                            .formatted(chosen.get(0).firstLine, chosen.get(1).firstLine, IN_USE));
        }
        return chosen.get(0).survey();
    }

    private static List<Block> blocks(List<String> lines) throws IOException {
        List<Block> blocks = new ArrayList<>(List.of(new Block(1, "")));
        for (int number = 1; number <= lines.size(); number++) {
            String line = lines.get(number - 1);
            int colon = line.indexOf(':');
            String name = line.substring(0, Math.max(0, colon)).strip();
            String value = line.substring(colon + 1).strip();
            // The whole radio's block has no frequency, and grep may have taken the headings out.
            if (line.contains(HEADING)) {
                blocks.add(new Block(number, ""));
            } else if (name.equals(FREQUENCY)) {
                blocks.add(new Block(number, value));
            } else if (COUNTERS.contains(name)) {
                blocks.get(blocks.size() - 1).add(number, name, value);
            }
        }
        return blocks;
    }

    /** One channel. A driver may leave out any of its lines. */
    private static final class Block {
        final int firstLine;
        final String frequency;
        final boolean isInUse;
        final Map<String, Long> millis = new HashMap<>();

        Block(int firstLine, String markedFrequency) {
            this.firstLine = firstLine;
            frequency = markedFrequency.replace(IN_USE, "").strip();
            isInUse = markedFrequency.contains(IN_USE);
        }

        void add(int line, String counter, String value) throws IOException {
            Matcher count = MILLIS.matcher(value);
            if (!count.matches()) {
                throw new IOException(
                        "line %d: the %s is '%s', not a whole number of ms"
                                .formatted(line, counter, value));
            }
            if (millis.put(counter, Long.parseLong(count.group(1))) != null) {
                throw new IOException(
                        "line %d: a second %s for one channel".formatted(line, counter));
            }
        }

        Survey survey() throws IOException {
            boolean hasOnlyTraffic =
                    !millis.containsKey(BUSY)
                            && millis.containsKey(RECEIVE)
                            && millis.containsKey(TRANSMIT);
            return new Survey(
                    frequency,
                    count(ACTIVE),
                    hasOnlyTraffic ? count(RECEIVE) + count(TRANSMIT) : count(BUSY));
        }

        private long count(String name) throws IOException {
            Long count = millis.get(name);
            if (count == null) {
                throw new IOException(
                        "line %d: the channel in use has no '%s'".formatted(firstLine, name));
            }
            return count;
        }
    }
}
