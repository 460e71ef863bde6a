package org.orrery.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.orrery.api.model.Digest;
import org.orrery.formats.wire.ArchiveCodec;
import org.orrery.formats.wire.JobCodec;
import org.orrery.formats.wire.Json;
import org.orrery.node.internal.messages.Drops;
import org.orrery.node.internal.messages.Notary;
import org.orrery.protocol.history.Fact;
import org.orrery.protocol.history.JobRecord;
import org.orrery.protocol.history.Page;
import org.orrery.protocol.history.Warranted;
import org.orrery.protocol.message.Briefing;
import org.orrery.protocol.message.Term;
import org.orrery.security.Credentials;
import org.orrery.security.Papers;
import org.orrery.store.Journal;
import org.orrery.store.NodeFolder;

/** What a release has stored opens whole, and what a later one has is refused and left alone. */
public class FormatsIT {
    private static final Path FIXTURE = Checkout.ROOT.resolve("itests/src/test/fixtures/format-1");
    private static final ObjectMapper JSON = new ObjectMapper();

    @Rule public final User user = new User();

    @Before
    public void copyTheFixture() throws Exception {
        user.export("FIXTURE", FIXTURE.toString());
        user.shell("umask 077; mkdir .orrery; cp -R \"$FIXTURE\" .orrery/cluster").expect(0);
    }

    @Test
    public void everyFieldOfEveryKindOfFactIsStillRead() throws IOException {
        Set<String> kinds = new TreeSet<>();
        for (byte[] entry : entries()) {
            assertKept(entry, Json.bytes(Json.read(new ByteArrayInputStream(entry), Fact.class)));
            kinds.add(JSON.readTree(entry).fieldNames().next());
        }
        assertThat(kinds)
                .containsExactly(
                        "attempt",
                        "checkpoint",
                        "conduct",
                        "delivered",
                        "enrolment",
                        "holding",
                        "job",
                        "lesson",
                        "logbook",
                        "lot",
                        "mission",
                        "rollout",
                        "ruling",
                        "scheduler");
    }

    @Test
    public void soIsEveryFieldOfDefinitionsAndArchives() throws IOException {
        List<JobRecord> jobs =
                facts(JobRecord.class)
                        .filter(job -> !job.isOpen() && job.end().archive() != null)
                        .toList();

        assertThat(jobs).extracting(JobRecord::id).contains("finished", "failed", "cancelled");
        for (JobRecord job : jobs) {
            byte[] definition = blob(job.definition());
            assertKept(
                    definition,
                    JobCodec.encode(JobCodec.decode(new ByteArrayInputStream(definition))));
            byte[] archive = blob(job.end().archive());
            assertKept(
                    new GZIPInputStream(new ByteArrayInputStream(archive, 1, archive.length - 1))
                            .readAllBytes(),
                    Json.bytes(ArchiveCodec.decode(new ByteArrayInputStream(archive))));
        }
    }

    @Test
    public void everyWarrantStillHolds() throws IOException {
        Notary notary =
                new Notary(
                        Credentials.read(node("n1").resolve("credentials"))
                                .seal(Papers.WARRANTS)
                                .orElseThrow(),
                        node -> false,
                        new Drops());
        List<Fact> warranted =
                facts(Warranted.class)
                        .filter(fact -> fact.warrant() != null)
                        .map(Fact.class::cast)
                        .toList();
        Briefing stored = new Briefing(new Term("n1", 1), "n4", 1, 0, Page.NONE.with(warranted));

        assertThat(warranted)
                .extracting(fact -> fact.getClass().getSimpleName())
                .contains("JobRecord", "MissionRecord", "Logbook", "Rollout");
        assertThat(notary.vouchFor(stored)).isEqualTo(stored);
    }

    @Test
    public void theClusterGoesOnWhereItStopped() throws Exception {
        user.write("go", "");
        JsonNode status = user.json("up");

        assertThat(status.get("nodes").findValuesAsText("outvoted"))
                .containsExactly("0", "1", "0", "0");
        assertThat(answer("scheduler").get("active").asText()).isEqualTo("gang-preempt");
        assertThat(answer("job", "cancelled").get("state").asText()).isEqualTo("cancelled");
        assertThat(user.call("logs", "finished", "say").expect(0).out()).isEqualTo("hello\n");
        assertThat(user.call("profiles", "finished").expect(0).out()).contains("shout");
        user.call("retry", "failed").expect(0);
        for (String job : List.of("finished", "failed", "open")) {
            user.call("wait", job, "--out", "out").expect(0);
        }
        assertThat(
                        Stream.of(
                                        "shout/word",
                                        "vote/ballot",
                                        "mend/word",
                                        "resume/word",
                                        "resume/step")
                                .map(file -> contentOf(user.path("out/" + file).toFile())))
                .containsExactly("HELLO\n", "yes\n", "kept\n", "kept\n", "7\n");
        assertThat(user.path("again"))
                .as("the mark of a finished task that ran again")
                .doesNotExist();

        user.call("mission", "trigger", "stock", "more").expect(0);
        Checkout.await(
                "the old items are used",
                () -> user.application("stock", "use").get("committed").asInt() == 4);
        assertThat(user.read("used").lines()).containsExactlyInAnyOrder("1", "2", "1", "2");

        Path settings = node("n4").resolve("etc/org.orrery.node.cfg");
        assertThat(settings).content().contains("graceSeconds = 7");
        user.call("upgrade", "--rollback").expect(0);
        assertThat(settings).content().doesNotContain("graceSeconds = 7");

        aNodeStopsAtALaterJournal();
    }

    private void aNodeStopsAtALaterJournal() throws Exception {
        user.type("down", "--node", "n4").expect(0);
        Path state = node("n4").resolve("state");
        edit(state.resolve("journal"), "orrery-journal 1", "orrery-journal 2");
        Map<Path, Digest> before = contents(state);

        assertThat(user.type("up").expect(3).err())
                .contains(state.resolve("journal") + " is from a later version of Orrery");
        assertThat(contents(state)).isEqualTo(before);
    }

    @Test
    public void commandsRefuseLaterFilesAndLeaveThemAlone() throws Exception {
        Files.writeString(
                user.cluster().resolve("addresses.json"), "{\"format\": 1, \"hosts\": {}}");
        Map<String, List<String>> readers =
                Map.of(
                        "cluster.json",
                        List.of("up"),
                        "roll",
                        List.of("status"),
                        "addresses.json",
                        List.of("status"),
                        "authority/register.json",
                        List.of("invite", "ann", "--role", "reader"),
                        "nodes/n1/node.properties",
                        List.of("up"));
        for (Map.Entry<String, List<String>> reader : readers.entrySet()) {
            Path file = user.cluster().resolve(reader.getKey());
            String known = Files.readString(file);
            String later = edit(file, "(format\\W+)1", "$12");

            User.Result refusal = user.call(reader.getValue().toArray(String[]::new));

            assertThat(refusal.status()).as(reader.getKey()).isNotZero();
            assertThat(refusal.err())
                    .as(reader.getKey())
                    .contains("is from a later version of Orrery");
            assertThat(file).hasContent(later);
            Files.writeString(file, known);
        }
    }

    @Test
    public void soDoesTheScriptThatStartsANode() throws Exception {
        edit(node("n1").resolve("node.properties"), "format=1", "format=2");
        Map<Path, Digest> before = contents(node("n1"));

        assertThat(user.shell("orrery-node .orrery/cluster/nodes/n1").expect(2).err())
                .contains("is from a later version of Orrery");
        assertThat(contents(node("n1"))).isEqualTo(before);
    }

    @Test
    public void aMistypedAddressBookStopsACommandAndANode() throws Exception {
        String typed = "{\"hosts\": {\"n1\": [\"10.0.0.1:7443\"]}}";
        Path book = Files.writeString(node("n1").resolve("credentials/addresses.json"), typed);

        for (User.Result refusal :
                List.of(user.type("status"), user.shell("orrery-node .orrery/cluster/nodes/n1"))) {
            assertThat(refusal.expect(2).err()).contains("addresses.json: n1 has '10.0.0.1:7443'");
        }
        assertThat(book).hasContent(typed);
    }

    /** A later version may write more, but nothing less and nothing else. */
    private static void assertKept(byte[] stored, byte[] rewritten) throws IOException {
        assertThat(leaves(JSON.readTree(rewritten), "").toList())
                .containsAll(leaves(JSON.readTree(stored), "").toList());
    }

    private static Stream<String> leaves(JsonNode json, String path) {
        if (json.isObject()) {
            return json.propertyStream()
                    .flatMap(field -> leaves(field.getValue(), path + "/" + field.getKey()));
        }
        // Some arrays are sets, whose order means nothing.
        return json.isArray()
                ? json.valueStream().flatMap(item -> leaves(item, path + "/*"))
                : Stream.of(path + " = " + json);
    }

    private List<byte[]> entries() throws IOException {
        List<byte[]> entries = new ArrayList<>();
        for (String id : List.of("n1", "n2", "n3", "n4")) {
            Journal.Opened opened =
                    new NodeFolder(node(id).resolve("state")).openJournal(entries::add);
            opened.journal().close();
            assertThat(opened.damagedLines()).isZero();
        }
        return entries;
    }

    private <T extends Fact> Stream<T> facts(Class<T> kind) throws IOException {
        List<Fact> facts = new ArrayList<>();
        for (byte[] entry : entries()) {
            facts.add(Json.read(new ByteArrayInputStream(entry), Fact.class));
        }
        return facts.stream().filter(kind::isInstance).map(kind::cast);
    }

    private static byte[] blob(Digest digest) throws IOException {
        try (Stream<Path> files = Files.walk(FIXTURE)) {
            return Files.readAllBytes(
                    files.filter(file -> file.endsWith(digest.hex())).findAny().orElseThrow());
        }
    }

    private static Map<Path, Digest> contents(Path folder) throws IOException {
        Map<Path, Digest> contents = new TreeMap<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                contents.put(file, Digest.of(Files.readAllBytes(file)));
            }
        }
        return contents;
    }

    private static String edit(Path file, String pattern, String replacement) throws IOException {
        String edited = Files.readString(file).replaceFirst(pattern, replacement);
        Files.writeString(file, edited);
        return edited;
    }

    private JsonNode answer(String... words) throws IOException {
        return user.call(
                        Stream.concat(Stream.of(words), Stream.of("--json")).toArray(String[]::new))
                .expect(0)
                .json();
    }

    private Path node(String id) {
        return user.cluster().resolve("nodes").resolve(id);
    }
}
