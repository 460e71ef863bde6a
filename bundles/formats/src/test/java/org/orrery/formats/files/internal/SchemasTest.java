package org.orrery.formats.files.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.Test;
import org.orrery.formats.files.Schemas;
import org.orrery.formats.files.internal.syntax.Keys;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.schema.CoreSchema;

public class SchemasTest {
    private static final List<Class<?>> READERS =
            List.of(
                    reader("job.JobReader"),
                    reader("job.TaskReader"),
                    reader("job.InputReader"),
                    reader("job.ModeReader"),
                    reader("network.NetworkReader"),
                    reader("network.WeatherReader"),
                    reader("network.LoadReader"),
                    reader("mission.MissionReader"),
                    reader("mission.ApplicationReader"),
                    reader("mission.MockupReader"));

    private static List<String> faults(String kind, String yaml) throws Exception {
        return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                .getSchema(Schemas.of(kind), InputFormat.JSON)
                .validate(
                        new ObjectMapper()
                                .writeValueAsString(
                                        new org.snakeyaml.engine.v2.api.Load(
                                                        LoadSettings.builder()
                                                                .setSchema(new CoreSchema())
                                                                .build())
                                                .loadFromString(yaml)),
                        InputFormat.JSON)
                .stream()
                .map(fault -> fault.getInstanceLocation().toString())
                .toList();
    }

    @Test
    public void theyOfferJustTheKeysThatTheReadersTake() throws Exception {
        Set<Set<String>> read = new HashSet<>();
        for (Class<?> reader : READERS) {
            for (java.lang.reflect.Field field : reader.getDeclaredFields()) {
                if (field.getType() == Keys.class && Modifier.isStatic(field.getModifiers())) {
                    field.setAccessible(true);
                    read.add(Set.copyOf(((Keys) field.get(null)).keys()));
                }
            }
        }
        Set<Set<String>> offered = new HashSet<>();
        for (String kind : Schemas.KINDS) {
            JsonNode schema = new ObjectMapper().readTree(Schemas.of(kind));
            Stream.concat(Stream.of(schema), schema.get("definitions").valueStream())
                    .filter(shape -> shape.has("properties"))
                    .forEach(
                            shape ->
                                    offered.add(
                                            shape.get("properties")
                                                    .propertyStream()
                                                    .map(Map.Entry::getKey)
                                                    .collect(Collectors.toSet())));
        }

        assertThat(offered).containsExactlyInAnyOrderElementsOf(read);
    }

    @Test
    public void everyExampleConforms() throws Exception {
        Set<FileKind> kinds = new HashSet<>();
        try (Stream<Path> files =
                Files.find(
                        Path.of("../../examples"),
                        2,
                        (path, any) -> path.toString().endsWith(".yaml"))) {
            for (Path file : files.toList()) {
                FileKind kind = FileKind.of(Document.read(file)).orElseThrow();
                kinds.add(kind);
                assertThat(faults(kind.word(), Files.readString(file)))
                        .as(file.toString())
                        .isEmpty();
            }
        }
        assertThat(kinds).contains(FileKind.JOB, FileKind.NETWORK, FileKind.MISSION);
    }

    @Test
    public void mistakesAreMarkedAndUnitsAreNot() throws Exception {
        assertThat(
                        faults(
                                "job",
                                "{$schema: x, x-own: 1, tasks: [{id: a, timeout: 1m30s, memory: 4 MiB}]}"))
                .isEmpty();
        assertThat(
                        faults(
                                "job",
                                "tasks: [{id: a, input: [b]}, {id: b, timeout: soon, memory: 4G}]"))
                .containsExactlyInAnyOrder("/tasks/0", "/tasks/1/timeout", "/tasks/1/memory");
        assertThat(
                        faults(
                                "network",
                                "{nodes: [{id: a}], links: [{between: [a, b], bytesPerSecond: 10Mbit/s}]}"))
                .isEmpty();
    }

    /** Most are not visible outside their packages. */
    private static Class<?> reader(String name) {
        try {
            return Class.forName(SchemasTest.class.getPackageName() + "." + name);
        } catch (ClassNotFoundException e) {
            throw new IllegalArgumentException(e);
        }
    }
}
