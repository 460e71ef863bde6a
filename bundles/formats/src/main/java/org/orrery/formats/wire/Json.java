package org.orrery.formats.wire;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.orrery.api.model.Digest;
import org.orrery.protocol.history.Attempt;
import org.orrery.protocol.history.Checkpoint;
import org.orrery.protocol.history.Conduct;
import org.orrery.protocol.history.Delivered;
import org.orrery.protocol.history.Enrolment;
import org.orrery.protocol.history.Fact;
import org.orrery.protocol.history.Holding;
import org.orrery.protocol.history.JobRecord;
import org.orrery.protocol.history.Lesson;
import org.orrery.protocol.history.Logbook;
import org.orrery.protocol.history.Lot;
import org.orrery.protocol.history.MissionRecord;
import org.orrery.protocol.history.Rollout;
import org.orrery.protocol.history.Ruling;
import org.orrery.protocol.history.SchedulerChoice;
import org.orrery.protocol.history.Unknown;
import org.orrery.protocol.mission.Serial;
import org.orrery.protocol.model.UnknownFormat;

/**
 * Records as JSON, by the names of their components. Equal values give equal bytes, and a reader
 * passes over fields that it does not know, so a later version may add some.
 */
public final class Json {
    private static final JsonMapper MAPPER =
            JsonMapper.builder()
                    .addModule(Sharing.module())
                    .addModule(Whole.module())
                    .addMixIn(Digest.class, DigestAsText.class)
                    .addMixIn(Serial.class, SerialAsText.class)
                    .addMixIn(Fact.class, FactByKind.class)
                    .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
                    .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
                    .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
                    .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
                    .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                    .build();

    private static final ObjectMapper CANONICAL =
            MAPPER.rebuild()
                    .defaultPropertyInclusion(
                            JsonInclude.Value.construct(
                                    JsonInclude.Include.NON_DEFAULT, JsonInclude.Include.ALWAYS))
                    .enable(MapperFeature.SORT_PROPERTIES_ALPHABETICALLY)
                    .disable(MapperFeature.SORT_CREATOR_PROPERTIES_FIRST)
                    .build();

    /** No token of a message takes more of the heap than half of this, once it has been read. */
    private static final int HEAP_BYTES_PER_TOKEN = 128;

    private static final ObjectReader BOUNDED =
            MAPPER.reader()
                    .with(
                            JsonFactory.builder()
                                    .streamReadConstraints(
                                            StreamReadConstraints.builder()
                                                    .maxDocumentLength(
                                                            MessageCodec.MAX_UNPACKED_BYTES)
                                                    .maxStringLength(1 << 20)
                                                    .maxTokenCount(
                                                            Runtime.getRuntime().maxMemory()
                                                                    / HEAP_BYTES_PER_TOKEN)
                                                    .build())
                                    .build());

    private Json() {}

    /** A value in as few bytes as JSON takes. */
    public static byte[] bytes(Object value) {
        return bytes(MAPPER, value);
    }

    /**
     * A value as every version writes it, for a seal that is stored. Fields go by their names, and
     * those that are null, zero, false or empty are left out, as one that is added later would be.
     */
    public static byte[] canonical(Object value) {
        return bytes(CANONICAL, value);
    }

    private static byte[] bytes(ObjectMapper mapper, Object value) {
        try {
            return mapper.writeValueAsBytes(value);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("no JSON form for " + value.getClass(), e);
        }
    }

    /** The same into a stream, which is left open, for a value that may be large. */
    public static void write(Object value, OutputStream out) throws IOException {
        MAPPER.writer()
                .withoutFeatures(
                        JsonGenerator.Feature.AUTO_CLOSE_TARGET,
                        JsonGenerator.Feature.FLUSH_PASSED_TO_STREAM)
                .writeValue(out, value);
    }

    /** A value laid out for people. */
    public static String pretty(Object value) throws IOException {
        return MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(value);
    }

    /**
     * Reads a value, and closes the stream.
     *
     * @throws Malformed if the bytes are not JSON, or not a valid {@code type}
     */
    public static <T> T read(InputStream bytes, Class<T> type) throws IOException {
        return read(MAPPER.reader(), bytes, type);
    }

    /**
     * Reads an object whose field {@code format} says how the rest is to be read.
     *
     * @param place names it in a refusal
     * @throws UnknownFormat if that is a later one than {@code known}, whatever the rest holds
     */
    public static <T> T readVersioned(Object place, byte[] json, int known, Class<T> type)
            throws IOException {
        int found = read(new ByteArrayInputStream(json), Head.class).format();
        if (found > known) {
            throw new UnknownFormat(place, found, known);
        }
        return read(new ByteArrayInputStream(json), type);
    }

    /** The same, for bytes that were unpacked, and so may be far more than were received. */
    static <T> T readBounded(InputStream bytes, Class<T> type) throws IOException {
        return read(BOUNDED, bytes, type);
    }

    /** For the constructor of a stored record, so that {@link #read} refuses another format. */
    public static void requireFormat(int found, int known) {
        if (found != known) {
            throw new IllegalArgumentException(
                    "it is in format " + found + ", and this version reads format " + known);
        }
    }

    private static <T> T read(ObjectReader reader, InputStream bytes, Class<T> type)
            throws IOException {
        T value;
        try {
            value = reader.readValue(bytes, type);
        } catch (JsonProcessingException e) {
            boolean refusedByModel = e.getCause() instanceof IllegalArgumentException;
            throw new Malformed(
                    refusedByModel
                            ? requireNonNull(e.getCause()).getMessage()
                            : e.getOriginalMessage(),
                    e);
        }
        if (value == null) {
            throw new Malformed("it is null", null);
        }
        return value;
    }

    record Head(int format) {}

    /** Bytes that arrived whole, but do not hold what they should. */
    public static final class Malformed extends IOException {
        private static final long serialVersionUID = 1L;

        Malformed(@Nullable String cause, @Nullable Throwable detail) {
            super(cause, detail);
        }

        /** The file that held the bytes, with the line and column if those are known. */
        public String placeIn(Path file) {
            JsonLocation at = getCause() instanceof JacksonException e ? e.getLocation() : null;
            return at == null || at.getLineNr() < 1 || at.getColumnNr() < 1
                    ? file.toString()
                    : file + ":" + at.getLineNr() + ":" + at.getColumnNr();
        }
    }

    /** Writes a fact as an object whose one field names its kind. */
    @JsonTypeInfo(
            use = JsonTypeInfo.Id.NAME,
            include = JsonTypeInfo.As.WRAPPER_OBJECT,
            defaultImpl = Unknown.class)
    @JsonSubTypes({
        @JsonSubTypes.Type(value = JobRecord.class, name = "job"),
        @JsonSubTypes.Type(value = Attempt.class, name = "attempt"),
        @JsonSubTypes.Type(value = Ruling.class, name = "ruling"),
        @JsonSubTypes.Type(value = Checkpoint.class, name = "checkpoint"),
        @JsonSubTypes.Type(value = Conduct.class, name = "conduct"),
        @JsonSubTypes.Type(value = Holding.class, name = "holding"),
        @JsonSubTypes.Type(value = Enrolment.class, name = "enrolment"),
        @JsonSubTypes.Type(value = SchedulerChoice.class, name = "scheduler"),
        @JsonSubTypes.Type(value = Lesson.class, name = "lesson"),
        @JsonSubTypes.Type(value = MissionRecord.class, name = "mission"),
        @JsonSubTypes.Type(value = Rollout.class, name = "rollout"),
        @JsonSubTypes.Type(value = Lot.class, name = "lot"),
        @JsonSubTypes.Type(value = Logbook.class, name = "logbook"),
        @JsonSubTypes.Type(value = Delivered.class, name = "delivered")
    })
    interface FactByKind {}

    /** Writes a {@link Serial} as users see it. */
    abstract static class SerialAsText {
        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        static Serial parse(String text) {
            return Serial.parse(text);
        }

        @JsonValue
        @Override
        public abstract String toString();
    }

    /** Carries the annotations that keep {@link Digest} itself free of Jackson. */
    abstract static class DigestAsText {
        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        DigestAsText(String hex) {}

        @JsonValue
        abstract String hex();
    }
}
