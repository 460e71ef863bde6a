package org.orrery.formats.files;

/** A value for a parameter, which users write as {@code KEY=VALUE}. */
public record Setting(String key, String value) {
    /**
     * Reads one, whose value may hold further equals signs.
     *
     * @param usage what a refusal starts with, such as "--set takes KEY=VALUE"
     */
    public static Setting parse(String text, String usage) throws BadInput {
        String[] parts = text.split("=", 2);
        if (parts.length < 2) {
            throw new BadInput(usage + ", not '" + text + "'");
        }
        return new Setting(parts[0], parts[1]);
    }
}
