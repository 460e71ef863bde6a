package org.orrery.formats.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.Test;
import org.orrery.api.message.Assignment;
import org.orrery.api.message.AssignmentMap;
import org.orrery.api.message.Handover;
import org.orrery.api.message.MapVersion;
import org.orrery.api.message.Message;
import org.orrery.api.message.Offer;
import org.orrery.api.message.Report;
import org.orrery.api.message.Term;
import org.orrery.api.model.Attempt;
import org.orrery.api.model.Content;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Input;
import org.orrery.api.model.Job;
import org.orrery.api.model.Link;
import org.orrery.api.model.Member;
import org.orrery.api.model.Mode;
import org.orrery.api.model.Node;
import org.orrery.api.model.Outcome;
import org.orrery.api.model.Priority;
import org.orrery.api.model.Resources;
import org.orrery.api.model.Task;
import org.orrery.api.model.TaskId;
import org.orrery.api.transport.Peer;

public class CodecsTest {
    private static final Digest DIGEST = Digest.of(new byte[1]);
    private static final MapVersion VERSION = new MapVersion(new Term("n1", 2), 7);
    private static final Resources GPU = new Resources(2, 5, Map.of("gpu", 1));

    private static final AssignmentMap MAP =
            new AssignmentMap(
                    VERSION,
                    List.of(new AssignmentMap.Seat(new Peer("n1", "http://n1"), 3)),
                    List.of(new AssignmentMap.Definition("j", DIGEST, List.of("n1"))),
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
                                    true)));
    private static final Report REPORT =
            new Report(
                    new Offer(
                            new Node("n2", 1.5, GPU, Set.of("a")),
                            "http://n2",
                            9,
                            List.of(new Link("n2", "n1", 1e6)),
                            Map.of("bus", List.of("mqtt"))),
                    3,
                    4,
                    VERSION,
                    List.of(
                            new Attempt("x", List.of(DIGEST), 0.5, null),
                            new Attempt(
                                    "y",
                                    List.of(),
                                    1,
                                    Outcome.success(new Content(DIGEST, 1L << 40)))),
                    Map.of("z", "fetching"));

    private static Job decode(String json) throws IOException {
        return JobCodec.decode(new ByteArrayInputStream(json.getBytes(UTF_8)));
    }

    @Test
    public void messagesComeBackAsTheyWent() throws IOException {
        for (Message message :
                List.of(MAP, REPORT, new Handover("n1", "n2", Map.of("x", DIGEST)))) {
            assertThat(
                            MessageCodec.decode(
                                    MessageCodec.topic(message), MessageCodec.encode(message)))
                    .isEqualTo(message);
        }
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
    public void aJobComesBackAsItWentEvenWithFieldsOfALaterVersion() throws IOException {
        Mode gang =
                new Mode(
                        3,
                        List.of("sh", "-c", "x"),
                        List.of("f"),
                        List.of("linux"),
                        GPU,
                        null,
                        Map.of("n1", 2.0));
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
                        List.of(new Input("a", "x", 4)),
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
}
