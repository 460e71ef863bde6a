package org.orrery.formats.files;

import java.util.List;
import java.util.Map;

/**
 * The other tool's format that a file was in, and what of it Orrery's own has no key for.
 *
 * @param remarks what was left out, renamed or assumed, for the user to read
 * @param links how many a network lists, of which several may join one pair
 * @param unreadBytes by task, the sizes of the recorded outputs that no task reads
 */
public record Origin(
        String format, List<String> remarks, int links, Map<String, List<Long>> unreadBytes) {}
