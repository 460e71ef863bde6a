package org.orrery.formats.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.Test;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Priority;
import org.orrery.protocol.history.Delivered;
import org.orrery.protocol.history.Fact;
import org.orrery.protocol.history.JobRecord;
import org.orrery.protocol.history.Logbook;
import org.orrery.protocol.history.Lot;
import org.orrery.protocol.history.MissionRecord;
import org.orrery.protocol.mission.Application;
import org.orrery.protocol.mission.Buffer;
import org.orrery.protocol.mission.Item;
import org.orrery.protocol.mission.Mission;
import org.orrery.protocol.mission.MissionState;
import org.orrery.protocol.mission.Outlet;
import org.orrery.protocol.mission.Reject;
import org.orrery.protocol.mission.Run;
import org.orrery.protocol.mission.Score;
import org.orrery.protocol.mission.Serial;
import org.orrery.protocol.mission.Serials;

public class MissionFactsTest {
    private static final Serial FIRST = Serial.parse("abc-3");
    private static final Item ITEM = new Item(FIRST, Digest.NONE, "a b.jpg", 7);
    private static final Run RUN =
            new Run(
                    "m",
                    "a",
                    Serial.parse("r-1"),
                    "raw",
                    Serials.range(FIRST, 9),
                    Serial.parse("c-2"));

    private static final Mission MISSION =
            new Mission(
                    "m",
                    "heft",
                    List.of(
                            new Buffer(
                                    "raw",
                                    "/raw",
                                    null,
                                    List.of("n1"),
                                    5,
                                    Buffer.WhenFull.DROP_OLDEST,
                                    2)),
                    List.of(
                            new Application(
                                    "a",
                                    "raw",
                                    null,
                                    new Application.Start(null, 1.5, null),
                                    3,
                                    2,
                                    Priority.LOW,
                                    List.of(new Application.Raise(4, Priority.HIGH)),
                                    20.0,
                                    new Outlet(null, "t", "n2"))));

    @Test
    public void theyComeBackAsTheyWent() throws IOException {
        Score score = new Score(1, 2, 3, 4, 5.5, 6.5, 7, 8, 9, 10, 11);
        for (Fact fact :
                List.of(
                        new MissionRecord(
                                MISSION,
                                Map.of(
                                        "a",
                                        new MissionRecord.Program(
                                                Digest.NONE, 1, List.of(Digest.NONE))),
                                MissionState.STOPPED,
                                2,
                                "w"),
                        new JobRecord(
                                RUN.job(),
                                RUN.name(),
                                Priority.LOW,
                                1,
                                Digest.NONE,
                                1,
                                0,
                                0,
                                null,
                                RUN,
                                null),
                        new Lot(
                                "m",
                                "raw",
                                List.of(ITEM),
                                new Lot.Receipt(RUN, List.of("e"), 1.5, 2),
                                0.5),
                        new Logbook(
                                "m",
                                "t",
                                3,
                                Map.of(
                                        "a",
                                        new Logbook.Account(
                                                RUN.items(),
                                                Serials.NONE,
                                                Serials.of(FIRST),
                                                score)),
                                Map.of("raw", new Logbook.Turnover(RUN.items(), 1)),
                                Serials.NONE,
                                RUN.items(),
                                List.of(new Logbook.Adoption("a", FIRST, score)),
                                List.of(new Reject("a", ITEM, "j", "why", List.of("n1"))),
                                List.of("q"),
                                99,
                                null),
                        new Delivered(FIRST))) {
            assertThat(Json.read(new ByteArrayInputStream(Json.bytes(fact)), Fact.class))
                    .isEqualTo(fact);
        }
    }

    @Test
    public void anIdIsWrittenAsUsersSeeIt() {
        assertThat(new String(Json.bytes(new Delivered(FIRST)), UTF_8))
                .isEqualTo("{\"delivered\":{\"lot\":\"abc-3\"}}");
    }
}
