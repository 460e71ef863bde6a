package org.orrery.formats.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.Test;
import org.orrery.api.adapter.Blame;
import org.orrery.api.model.Content;
import org.orrery.api.model.Cores;
import org.orrery.api.model.Device;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Footprint;
import org.orrery.api.model.Input;
import org.orrery.api.model.Job;
import org.orrery.api.model.Link;
import org.orrery.api.model.Load;
import org.orrery.api.model.Member;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Node;
import org.orrery.api.model.Outlook;
import org.orrery.api.model.Priority;
import org.orrery.api.model.Profile;
import org.orrery.api.model.Resources;
import org.orrery.api.model.Task;
import org.orrery.api.model.TaskId;
import org.orrery.api.model.Usage;
import org.orrery.api.transport.Peer;
import org.orrery.protocol.cluster.JobState;
import org.orrery.protocol.cluster.JobView;
import org.orrery.protocol.history.Asset;
import org.orrery.protocol.history.Attempt;
import org.orrery.protocol.history.Checkpoint;
import org.orrery.protocol.history.Conduct;
import org.orrery.protocol.history.Enrolment;
import org.orrery.protocol.history.Fact;
import org.orrery.protocol.history.Holding;
import org.orrery.protocol.history.JobArchive;
import org.orrery.protocol.history.JobRecord;
import org.orrery.protocol.history.Lesson;
import org.orrery.protocol.history.Page;
import org.orrery.protocol.history.Rollout;
import org.orrery.protocol.history.Ruling;
import org.orrery.protocol.history.SchedulerChoice;
import org.orrery.protocol.history.Unknown;
import org.orrery.protocol.message.Assignment;
import org.orrery.protocol.message.AssignmentMap;
import org.orrery.protocol.message.Beacon;
import org.orrery.protocol.message.Briefing;
import org.orrery.protocol.message.Handover;
import org.orrery.protocol.message.MapVersion;
import org.orrery.protocol.message.Message;
import org.orrery.protocol.message.Notice;
import org.orrery.protocol.message.Report;
import org.orrery.protocol.message.Stamp;
import org.orrery.protocol.message.Term;
import org.orrery.protocol.message.Will;
import org.orrery.protocol.model.Haul;
import org.orrery.protocol.model.Offer;
import org.orrery.protocol.model.Outcome;
import org.orrery.protocol.model.Pace;
import org.orrery.protocol.model.Upgrade;
import org.orrery.protocol.model.Uptake;
import org.orrery.protocol.model.Vitals;

public class CodecsTest {
    private static final Digest DIGEST = Digest.of(new byte[1]);
    private static final MapVersion VERSION = new MapVersion(new Term("n1", 2), 7);
    private static final Resources GPU = new Resources(2, 5, Map.of("gpu", 1));

    private static final Asset ASSET = Asset.output("j", DIGEST);
    private static final JobRecord RECORD =
            new JobRecord("j", "a job", Priority.LOW, 3, DIGEST, 5, 1, 2.5, null, null, "w");
    private static final Offer OFFER =
            new Offer(
                    new Node("n2", 1.5, GPU, Set.of("a"))
                            .with(
                                    List.of(
                                            new Device(
                                                    "fpga",
                                                    "b",
                                                    "/dev/b",
                                                    DIGEST,
                                                    0.5,
                                                    2,
                                                    "it is hot")))
                            .closed("it is full"),
                    List.of(new Node("queue@n2", 2, GPU, Set.of("b")).queueing(1.5)),
                    List.of("https://n2:1"),
                    9,
                    List.of(new Link("n2", "n1", 1e6)),
                    Map.of("bus", List.of("mqtt")),
                    true,
                    List.of("a notice"),
                    new Uptake("r", Uptake.Stage.FAILED, "why"));
    private static final Attempt ATTEMPT =
            new Attempt(
                    "x",
                    new TaskId("j", "t"),
                    1,
                    2,
                    0,
                    List.of(new Member("n1", GPU), new Member("n2", GPU)),
                    1,
                    Map.of("gpu", List.of("0")),
                    "p",
                    DIGEST,
                    List.of(DIGEST, Digest.NONE),
                    List.of(new Haul("n1", 7, 0.5, 1)),
                    1.25,
                    0,
                    0,
                    null);
    private static final Page PAGE =
            new Page(
                    3,
                    9,
                    true,
                    List.of(
                            RECORD,
                            RECORD.ended(new JobRecord.End(JobState.DONE, 4, 3, DIGEST, false), 6),
                            new Lesson(
                                    new Profile(
                                            new Profile.Kind("a job", "t", 0, "ab"),
                                            "n2",
                                            2,
                                            4,
                                            9,
                                            List.of(new Footprint(1, 3, 2, 4, 2, 5, 6))),
                                    7),
                            ATTEMPT.ended(
                                    Outcome.success(new Content(DIGEST, 1))
                                            .using(new Usage(4, 2, 2, 0.5, 5)),
                                    0,
                                    3.5),
                            ATTEMPT,
                            ATTEMPT.ended(Outcome.success(new Content(DIGEST, 1L << 40)), 0.5, 1),
                            new Holding(ASSET, Holding.State.KEPT),
                            new Enrolment(OFFER, 2, true),
                            new Ruling(
                                    ATTEMPT.task(),
                                    "x",
                                    1,
                                    Outcome.failed(Blame.DEVICE, "upset"),
                                    null),
                            new Checkpoint(ATTEMPT.task(), "x", 4, new Content(DIGEST, 1), 2),
                            new Conduct("n2", 1, List.of("x"), 3),
                            new Rollout(
                                    "r",
                                    2,
                                    new Upgrade(
                                            "a.jar",
                                            new Content(DIGEST, 1),
                                            null,
                                            List.of("n2"),
                                            "owner",
                                            "now"),
                                    "n1",
                                    Upgrade.State.FAILED,
                                    List.of("n2"),
                                    "why",
                                    "w"),
                            new SchedulerChoice("heft", 1)));
    private static final Stamp STAMP = new Stamp(3, 4, 5000);
    private static final AssignmentMap MAP =
            new AssignmentMap(
                    VERSION,
                    List.of(
                            new AssignmentMap.Seat(
                                    new Peer("n1", List.of("https://n1:1")), 3, true)),
                    List.of(new AssignmentMap.Definition(RECORD, List.of("n1"))),
                    List.of(
                            new Assignment(
                                    "n1-2-1",
                                    new TaskId("j", "é"),
                                    1,
                                    1,
                                    List.of(new Member("n1", GPU), new Member("n2", GPU)),
                                    List.of(
                                            new Assignment.Source(DIGEST, null, List.of("n2")),
                                            Assignment.Source.UNKNOWN),
                                    1.5,
                                    true,
                                    "p",
                                    new Assignment.Source(DIGEST, null, List.of("n1")),
                                    List.of(),
                                    2,
                                    new Assignment.Muster(
                                            true,
                                            List.of("a:1", "b:2"),
                                            List.of(Assignment.Source.LEFT_OUT)))),
                    List.of(
                            new AssignmentMap.Copy(
                                    "n1", new Holding(ASSET, Holding.State.HELD), List.of("n2"))),
                    List.of());
    private static final Report REPORT =
            new Report(
                    OFFER,
                    STAMP,
                    1500,
                    VERSION.term(),
                    VERSION,
                    new Report.Work(
                            Map.of("x", 0.5),
                            Set.of("y"),
                            Map.of("z", "fetching"),
                            List.of(ASSET),
                            Map.of("g", "a:1"),
                            GPU,
                            Map.of("x", "it is pending"),
                            Map.of("queue@n2", 2.5)),
                    8,
                    7,
                    PAGE,
                    new Vitals(
                            new Cores(1.5, 0, 2.0),
                            new Outlook(new Load(0.5, 1), new Load(0.4, 0.9), "linear"),
                            new Vitals.Hindsight(Load.NONE, new Load(1, 3)),
                            5,
                            6,
                            0.8,
                            Map.of("x", new Pace(0.25, 2)),
                            Map.of("transfers", Map.of("n2", 1e5))));

    /** One of each kind. */
    static final List<Message> MESSAGES =
            List.of(
                    MAP,
                    REPORT,
                    new Handover("n1", "n2", Map.of("x", DIGEST)),
                    new Beacon(2, 1500, VERSION, Map.of("n2", STAMP), 6, true),
                    new Briefing(VERSION.term(), "n2", 3, 1, PAGE),
                    new Notice("n2", "a roll", Map.of("n3", -5)),
                    new Will("n2"));

    private static Job decode(String json) throws IOException {
        return JobCodec.decode(new ByteArrayInputStream(json.getBytes(UTF_8)));
    }

    @Test
    public void messagesComeBackAsTheyWent() throws IOException {
        for (Message message : MESSAGES) {
            assertThat(
                            MessageCodec.decode(
                                    MessageCodec.topic(message), MessageCodec.encode(message)))
                    .isEqualTo(message);
        }
    }

    @Test
    public void factsAndArchivesComeBackAsTheyWent() throws IOException {
        for (Fact fact : PAGE.facts()) {
            assertThat(Json.read(new ByteArrayInputStream(Json.bytes(fact)), Fact.class))
                    .isEqualTo(fact);
        }
        JobView view =
                new JobView(
                        "j",
                        "a job",
                        JobState.FAILED,
                        Priority.LOW,
                        3,
                        1,
                        2.0,
                        true,
                        null,
                        List.of(),
                        List.of());
        JobArchive archive = new JobArchive(view, List.of(ATTEMPT));
        assertThat(ArchiveCodec.decode(new ByteArrayInputStream(ArchiveCodec.encode(archive))))
                .isEqualTo(archive);
    }

    @Test
    public void aFactOfALaterVersionCostsNoneOfThoseBesideIt() throws IOException {
        String later = new String(Json.bytes(PAGE), UTF_8).replace("{\"lesson\":", "{\"omen\":");
        List<Fact> facts =
                Json.read(new ByteArrayInputStream(later.getBytes(UTF_8)), Page.class).facts();
        assertThat(facts)
                .isEqualTo(
                        PAGE.facts().stream()
                                .map(fact -> fact instanceof Lesson ? new Unknown() : fact)
                                .toList());
    }

    @Test
    public void aMessageOnAnotherSendersTopicIsRefused() {
        assertThatThrownBy(() -> MessageCodec.decode("report/n3", MessageCodec.encode(REPORT)))
                .hasMessage("it belongs on report/n2");
    }

    @Test
    public void aCutOrNewerMessageIsRefused() throws IOException {
        byte[] payload = MessageCodec.encode(MAP);
        assertThatThrownBy(
                        () ->
                                MessageCodec.decode(
                                        "map/n1", Arrays.copyOf(payload, payload.length / 2)))
                .isInstanceOf(IOException.class);
        payload[0]++;
        assertThatThrownBy(() -> MessageCodec.decode("map/n1", payload))
                .hasMessageContaining("format 1");
    }

    @Test
    public void aMessageThatUnpacksToTooMuchIsRefused() throws IOException {
        Map<String, Digest> outputs = new HashMap<>();
        for (int i = 0; i < MessageCodec.MAX_UNPACKED_BYTES / 10_000; i++) {
            outputs.put(i + "x".repeat(10_000), DIGEST);
        }
        byte[] payload = MessageCodec.encode(new Handover("n1", "n2", outputs));

        assertThat(payload.length).isLessThan(1 << 20);
        assertThatThrownBy(() -> MessageCodec.decode("handover/n2/n1", payload))
                .isInstanceOf(Json.Malformed.class)
                .hasMessageContaining("exceeds the maximum");
    }

    @Test
    public void damageToAMessageNeverThrowsAnythingButAnIoException() throws IOException {
        Random random = new Random(1);
        int refused = 0;
        for (Message message : List.of(MAP, REPORT)) {
            byte[] whole = MessageCodec.encode(message);
            for (int round = 0; round < 500; round++) {
                byte[] payload = whole.clone();
                payload[random.nextInt(payload.length)] ^= (byte) (1 << random.nextInt(Byte.SIZE));
                try {
                    MessageCodec.decode(MessageCodec.topic(message), payload);
                } catch (IOException e) {
                    refused++;
                }
            }
        }
        assertThat(refused).isPositive();
    }

    @Test
    public void aMessageThatLacksItsPartsIsRefused() throws IOException {
        for (String topic : List.of("report/n1", "map/n1", "beacon/n1", "briefing/n2/n1")) {
            assertThatThrownBy(
                            () -> MessageCodec.decode(topic, MessageCodec.encode(new Will("n1"))))
                    .isInstanceOf(IOException.class);
        }
    }

    @Test
    public void aJobComesBackAsItWentEvenWithFieldsOfALaterVersion() throws IOException {
        Mode gang =
                new Mode(
                        "wide",
                        3,
                        1,
                        "f",
                        List.of("sh", "-c", "x"),
                        List.of("f"),
                        List.of("linux"),
                        GPU,
                        null,
                        Map.of("n1", 2.0),
                        0);
        Task first =
                new Task(
                        "a",
                        "1",
                        List.of(),
                        List.of(gang),
                        List.of("n1"),
                        Map.of("K", "v"),
                        2,
                        1.5,
                        true);
        Task second =
                new Task(
                        "b",
                        null,
                        List.of(new Input("a", "x", 4, new Input.Patience(3, 0))),
                        List.of(gang),
                        List.of(),
                        Map.of(),
                        0,
                        null,
                        false);
        Job job =
                new Job(
                        "j",
                        Priority.HIGH,
                        9.0,
                        Map.of("p", "1"),
                        List.of(first, second),
                        Map.of("f", new Content(DIGEST, 1)));
        String json = new String(JobCodec.encode(job), UTF_8);

        assertThat(decode(json.replace("\"name\"", "\"later\":1,\"name\""))).isEqualTo(job);
        assertThatThrownBy(() -> decode(json.replace("\"from\":\"a\"", "\"from\":\"b\"")))
                .isInstanceOf(Json.Malformed.class)
                .hasMessage("task b reads b, which does not come before it");
        assertThatThrownBy(() -> decode(json.replace("\"format\":1", "\"format\":2")))
                .hasMessageContaining("format 1");
    }

    @Test
    public void likeTasksTakeLittleRoomAndComeBackAsTheyWere() throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        List<Task> tasks = new ArrayList<>();
        for (int i = 0; i < 1_000; i++) {
            // Each part differs from the last task's now and then.
            Mode mode =
                    new Mode(
                            1,
                            List.of("run", "" + i / 3),
                            List.of(),
                            List.of(),
                            Resources.ONE_SLOT,
                            1.0 + i / 50 % 2,
                            Map.of());
            tasks.add(
                    new Task(
                            "t" + i,
                            null,
                            i / 20 % 2 == 0 ? List.of() : List.of(new Input("t0", null, 0)),
                            Collections.nCopies(1 + i / 70 % 2, mode),
                            i / 30 % 2 == 0 ? List.of() : List.of("n1"),
                            i / 40 % 2 == 0 ? Map.of() : Map.of("A", "b"),
                            random.nextInt(10) / 9,
                            null,
                            random.nextInt(10) == 0));
        }
        Job job = new Job("j", Priority.HIGH, null, Map.of(), tasks, Map.of());

        byte[] bytes = JobCodec.encode(job);

        assertThat(JobCodec.decode(new ByteArrayInputStream(bytes))).isEqualTo(job);
        assertThat(bytes.length).isLessThan(50 * tasks.size());
        assertThat(decode("{\"format\":1,\"job\":" + new String(Json.bytes(job), UTF_8) + "}"))
                .isEqualTo(job);
    }

    @Test
    public void aDefinitionThatLacksAPartIsMalformed() {
        for (String job :
                List.of(
                        "{}",
                        "{\"tasks\":[null]}",
                        "{\"tasks\":[{\"id\":\"a\"}]}",
                        "{\"tasks\":[{\"id\":\"a\",\"commands\":[[]]}]}")) {
            assertThatThrownBy(() -> decode("{\"format\":1,\"job\":" + job + "}"))
                    .as(job)
                    .isInstanceOf(Json.Malformed.class);
        }
    }
}
