package org.orrery.formats.files.internal.syntax;

import static org.orrery.formats.files.internal.syntax.Quoting.quote;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.orrery.formats.files.BadInput;
import org.orrery.formats.files.Suggestions;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlVersionException;
import org.snakeyaml.engine.v2.parser.Parser;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/**
 * Parses YAML. It works from the parser's events, because the library's own tree has no limit on
 * depth, may be cyclic, and keeps the scanner's buffers alive. An alias shares its anchor's value,
 * and is counted as all that it stands for.
 */
public final class YamlTree {
    /**
     * The scanner copies its window at each refill, which is slow for long words if refills are
     * small.
     */
    private static final int BUFFER_CHARACTERS = 1 << 16;

    private static final LoadSettings SETTINGS =
            LoadSettings.builder()
                    .setCodePointLimit(Integer.MAX_VALUE) // Document has limited the size.
                    .setBufferSize(BUFFER_CHARACTERS)
                    .build();
    private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");
    private static final String STANDARD_TAGS = "tag:yaml.org,2002:";
    private static final String MERGE_KEY = "<<";

    /** With its name and its size, an anchor takes the room of so many entries of a map. */
    private static final int ENTRIES_PER_ANCHOR = 3;

    private record Anchored(Value value, Tally.Size size) {}

    private final String file;
    private final Tally tally;
    private final Parser parser;
    private final Map<String, Anchored> anchored = new HashMap<>();

    private YamlTree(String file, StreamReader reader, Tally tally) {
        this.file = file;
        this.tally = tally;
        this.parser = new ParserImpl(SETTINGS, reader);
    }

    /** The document's root, unless it is empty. */
    public static Optional<Value> parse(String file, String text, Tally tally) throws BadInput {
        StreamReader reader = new YamlFeed(SETTINGS, text).stream();
        try {
            return new YamlTree(file, reader, tally).document();
        } catch (YamlFeed.Overrun e) {
            throw Tally.tooLong(YamlFaults.place(file, reader.getMark().orElseThrow()));
        } catch (MarkedYamlEngineException e) {
            throw YamlFaults.explain(file, text, e);
        } catch (ReaderException e) {
            throw YamlFaults.explain(file, text, e);
        } catch (YamlVersionException e) {
            throw new Place(file, 1, 1).refusal("only version 1 of YAML can be read");
        } catch (YamlEngineException e) {
            // The scanner's own assertions have no place, and speak of its insides.
            throw YamlFaults.place(file, reader.getMark().orElseThrow())
                    .refusal(
                            "not valid YAML: unexpected text; check the brackets and the indentation");
        } catch (NumberFormatException e) {
            // The scanner lets this out for an escape whose number overflows.
            throw YamlFaults.place(file, reader.getMark().orElseThrow())
                    .refusal("not valid YAML: this escape names no character");
        }
    }

    private Optional<Value> document() throws BadInput {
        Value root = null;
        skip(Event.ID.StreamStart);
        while (skip(Event.ID.DocumentStart)) {
            Value content = value(0);
            skip(Event.ID.DocumentEnd);
            if (content instanceof Value.Scalar scalar && scalar.omitted()) {
                continue;
            }
            if (root != null) {
                throw content.place()
                        .refusal("a second YAML document starts here; a file holds one");
            }
            root = content;
        }
        return Optional.ofNullable(root);
    }

    private Value value(int depth) throws BadInput {
        NodeEvent event = (NodeEvent) parser.next();
        Place place = YamlFaults.place(file, event.getStartMark().orElseThrow());
        Value.requireShallow(depth, place);
        if (event instanceof AliasEvent alias) {
            return resolve(alias.getAlias(), place);
        }
        Tally.Size before = tally.soFar();
        Value value =
                switch (event.getEventId()) {
                    case SequenceStart -> sequence(place, depth);
                    case MappingStart -> mapping(place, depth);
                    default -> scalar((ScalarEvent) event, place);
                };
        Optional<Anchor> anchor = event.getAnchor();
        if (anchor.isPresent()) {
            tally.entries(ENTRIES_PER_ANCHOR, place);
            anchored.put(anchor.get().getValue(), new Anchored(value, tally.since(before)));
        }
        return value;
    }

    private Value resolve(Anchor alias, Place place) throws BadInput {
        String name = alias.getValue();
        Anchored found = anchored.get(name);
        if (found == null) {
            String hint = Suggestions.hint(name, anchored.keySet());
            throw place.refusal(
                    "no anchor "
                            + quote(name)
                            + " is defined before this alias"
                            + (hint.isEmpty() ? "; put text that starts with * in quotes" : hint));
        }
        tally.alias(found.size(), place);
        return found.value();
    }

    private Value scalar(ScalarEvent event, Place place) throws BadInput {
        Optional<String> tag = event.getTag();
        // Ignoring the tag would turn `run: ! grep x log` into its opposite.
        if (tag.isPresent() && !tag.get().startsWith(STANDARD_TAGS)) {
            throw place.refusal(
                    "YAML takes "
                            + quote(tag.get())
                            + " for a tag; put text that starts with ! in quotes");
        }
        String text = event.getValue();
        return tally.scalar(place, text, event.isPlain() && NULLS.contains(text));
    }

    private Value sequence(Place place, int depth) throws BadInput {
        tally.collection(place);
        List<Value> items = new ArrayList<>();
        while (!skip(Event.ID.SequenceEnd)) {
            items.add(value(depth + 1));
        }
        return new Value.Sequence(place, items);
    }

    private Value mapping(Place place, int depth) throws BadInput {
        tally.collection(place);
        Value.Mapping mapping = new Value.Mapping(place);
        while (!skip(Event.ID.MappingEnd)) {
            Value key = value(depth + 1);
            if (!(key instanceof Value.Scalar name)) {
                throw key.place().refusal("a key must be text, but found " + key.describe());
            }
            mapping.add(name, value(depth + 1));
        }
        Value.Entry merge = mapping.entries().remove(MERGE_KEY);
        if (merge != null) {
            merge(merge, mapping);
        }
        return mapping;
    }

    /** A map's own keys win over merged ones, and an earlier merged map over a later. */
    private void merge(Value.Entry merge, Value.Mapping into) throws BadInput {
        List<Value> sources =
                merge.value() instanceof Value.Sequence list
                        ? list.items()
                        : List.of(merge.value());
        for (Value source : sources) {
            if (!(source instanceof Value.Mapping defaults)) {
                throw merge.key()
                        .place()
                        .refusal("'<<' merges maps, but found " + source.describe());
            }
            tally.entries(defaults.entries().size(), merge.key().place());
            defaults.entries().forEach(into.entries()::putIfAbsent);
        }
    }

    private boolean skip(Event.ID kind) {
        boolean found = parser.checkEvent(kind);
        if (found) {
            parser.next();
        }
        return found;
    }
}
