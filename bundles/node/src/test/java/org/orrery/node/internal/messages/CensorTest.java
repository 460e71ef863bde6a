package org.orrery.node.internal.messages;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.orrery.api.host.Role;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Member;
import org.orrery.api.model.Node;
import org.orrery.api.model.Priority;
import org.orrery.api.model.Resources;
import org.orrery.api.model.TaskId;
import org.orrery.authority.Authority;
import org.orrery.engine.membership.Charter;
import org.orrery.formats.wire.Envelope;
import org.orrery.formats.wire.MessageCodec;
import org.orrery.node.internal.home.Home;
import org.orrery.node.internal.home.Passport;
import org.orrery.protocol.cluster.Checkup;
import org.orrery.protocol.cluster.JobState;
import org.orrery.protocol.history.Attempt;
import org.orrery.protocol.history.Enrolment;
import org.orrery.protocol.history.Fact;
import org.orrery.protocol.history.JobRecord;
import org.orrery.protocol.history.Logbook;
import org.orrery.protocol.history.Page;
import org.orrery.protocol.history.SchedulerChoice;
import org.orrery.protocol.message.Beacon;
import org.orrery.protocol.message.Briefing;
import org.orrery.protocol.message.MapVersion;
import org.orrery.protocol.message.Message;
import org.orrery.protocol.message.Notice;
import org.orrery.protocol.message.Report;
import org.orrery.protocol.message.Stamp;
import org.orrery.protocol.message.Term;
import org.orrery.protocol.mission.Serials;
import org.orrery.protocol.model.Offer;
import org.orrery.security.Papers;
import org.orrery.security.Roll;
import org.orrery.security.Seal;
import org.osgi.util.converter.Converters;

/** What gets from one node to another, past a broker that lets everything through. */
public class CensorTest {
    private static final Term TERM = new Term("n1", 1);
    private static final JobRecord JOB =
            new JobRecord("j", "a job", Priority.LOW, 1, Digest.NONE, 1, 0, 0, null, null, null);

    @Rule public final TemporaryFolder temporary = new TemporaryFolder();

    private Authority authority;
    private Station mapper;
    private Station worker;

    @Before
    public void found() throws IOException {
        authority =
                Authority.found(
                        temporary.newFolder().toPath(),
                        Roll.first("lan")
                                .withCandidates(
                                        List.of(new Roll.Candidate("n1", List.of("n1"), 1, 2))));
        mapper = new Station("n1", Role.CANDIDATE);
        worker = new Station("n4", Role.WORKER);
    }

    private static Beacon beacon(String node) {
        return new Beacon(1, 0, new MapVersion(new Term(node, 1), 0), Map.of(), 0, false);
    }

    private static Offer offer(String node) {
        return new Offer(
                new Node(node, 1, Resources.NONE, Set.of()),
                List.of(),
                1,
                List.of(),
                Map.of(),
                false,
                List.of());
    }

    private static Report report(String node, Fact... facts) {
        return new Report(
                offer(node),
                new Stamp(1, 1, 1),
                0,
                TERM,
                null,
                new Report.Work(
                        Map.of(),
                        Set.of(),
                        Map.of(),
                        List.of(),
                        Map.of(),
                        Resources.NONE,
                        Map.of(),
                        Map.of()),
                0,
                0,
                new Page(0, 9, true, List.of(facts)),
                null);
    }

    private static Attempt attemptOn(String node) {
        return new Attempt(
                "a",
                new TaskId("j", "t"),
                0,
                1,
                0,
                List.of(new Member(node, Resources.NONE)),
                0,
                Map.of(),
                null,
                null,
                List.of(),
                List.of(),
                0,
                0,
                0,
                null);
    }

    @Test
    public void aWorkerIsHeardAsItselfButNeverAsAMapper() throws IOException {
        assertThat(worker.tell(mapper, report("n4"))).hasValue(report("n4"));
        assertThat(worker.tell(mapper, beacon("n4"))).isEmpty();
        assertThat(mapper.censor.drops().totals()).isEqualTo(new Checkup.Dropped(0, 0, 1));
    }

    @Test
    public void whatIsMalformedOrStaleIsCountedAndDropped() throws IOException {
        byte[] older = mapper.censor.seal(beacon("n1"));
        byte[] newer = mapper.censor.seal(beacon("n1"));
        Seal seal = mapper.passport.seal(Papers.MESSAGES).orElseThrow();
        Envelope head = Envelope.of(seal.open("beacon/n1", newer).orElseThrow());
        byte[] noBeacon =
                seal.close(
                        "beacon/n1",
                        new Envelope(
                                        head.site(),
                                        head.life(),
                                        99,
                                        0,
                                        head.roll(),
                                        new byte[] {1, 7})
                                .bytes());

        assertThat(
                        Stream.of(
                                        newer,
                                        newer,
                                        older,
                                        new byte[0],
                                        seal.close("beacon/n1", new byte[3]),
                                        noBeacon)
                                .map(
                                        bytes ->
                                                worker.censor
                                                        .open(Beacon.class, "beacon/n1", bytes)
                                                        .isPresent()))
                .containsExactly(true, false, false, false, false, false);
        assertThat(worker.censor.drops().totals()).isEqualTo(new Checkup.Dropped(3, 1, 0));
    }

    @Test
    public void aRollSpreadsFromWhoeverHasItAndSilencesTheRevoked() throws IOException {
        Station outcast = new Station("n5", Role.WORKER);
        authority.revoke("n5");
        worker.passport.adopt(authority.signedRoll());

        assertThat(worker.tell(mapper, report("n4"))).as("it cannot be judged yet").isEmpty();
        assertThat(mapper.tell(worker, beacon("n1"))).isPresent();
        mapper.censor.heed((Notice) worker.tell(mapper, worker.announced.remove()).orElseThrow());
        assertThat(worker.tell(mapper, report("n4"))).isPresent();

        assertThat(outcast.tell(mapper, report("n5"))).isEmpty();
        outcast.censor.heed((Notice) mapper.tell(outcast, mapper.announced.remove()).orElseThrow());
        assertThat(outcast.passport.expulsion()).get().asString().contains("revoked");
    }

    @Test
    public void onlyACandidateCanTellANodeThatItIsATwin() throws IOException {
        Map<String, Integer> twins = Map.of("n4", "n4".hashCode());

        worker.censor.heed(new Notice("n5", authority.signedRoll(), twins));
        assertThat(worker.passport.expulsion()).isEmpty();
        worker.censor.heed(new Notice("n1", authority.signedRoll(), twins));
        assertThat(worker.passport.expulsion())
                .get()
                .asString()
                .contains("another node runs under the name n4");
    }

    @Test
    public void aWorkerCanHandBackAJobButNotMakeOrChangeOne() {
        Notary notary =
                new Notary(
                        mapper.passport.seal(Papers.WARRANTS).orElseThrow(),
                        "n1"::equals,
                        mapper.censor.drops());
        JobRecord told = told(notary, JOB);
        Fact[] forged = {
            JOB,
            new JobRecord(
                    "k",
                    "a job",
                    Priority.LOW,
                    1,
                    Digest.NONE,
                    1,
                    0,
                    0,
                    null,
                    null,
                    told.warrant()),
            JOB.ended(new JobRecord.End(JobState.CANCELLED, 0, 0, null, false), 2)
                    .under(told.warrant()),
            new Logbook(
                    "m",
                    "t",
                    1,
                    Map.of(),
                    Map.of(),
                    Serials.NONE,
                    Serials.NONE,
                    List.of(),
                    List.of(),
                    List.of(),
                    0,
                    null),
            new SchedulerChoice("gang-olb", 9),
            new Enrolment(offer("n2"), 9, true),
            attemptOn("n2")
        };

        assertThat(notary.vet(report("n4", told.atAge(7), attemptOn("n4"))).news().facts())
                .containsExactly(JOB.atAge(7), attemptOn("n4"));
        assertThat(notary.vet(report("n4", forged)).news())
                .isEqualTo(new Page(0, 9, true, List.of()));
        assertThat(mapper.censor.drops().totals().forbidden()).isEqualTo(forged.length);
        assertThat(notary.vet(report("n1", forged)).news().facts()).hasSameSizeAs(forged);
    }

    @Test
    public void aWorkerCannotAgeAJobIntoItsDeletion() {
        Notary notary =
                new Notary(
                        mapper.passport.seal(Papers.WARRANTS).orElseThrow(),
                        "n1"::equals,
                        mapper.censor.drops());
        JobRecord ended = JOB.ended(new JobRecord.End(JobState.DONE, 1, 1, null, false), 2);

        assertThat(notary.vet(report("n4", told(notary, ended).atAge(1e9))).news().facts())
                .containsExactly(ended);
    }

    private static JobRecord told(Notary notary, JobRecord job) {
        Message briefing =
                notary.vouchFor(new Briefing(TERM, "n4", 1, 0, Page.NONE.with(List.of(job))));
        return (JobRecord) ((Briefing) briefing).news().facts().get(0);
    }

    private final class Station {
        final Deque<Notice> announced = new ArrayDeque<>();
        final Passport passport;
        final Censor censor;

        Station(String name, Role role) throws IOException {
            Path folder = temporary.newFolder().toPath();
            authority.issue(name, role, List.of()).writeTo(folder);
            passport =
                    new Passport(
                            Converters.standardConverter()
                                    .convert(Map.of("credentials", folder.toString()))
                                    .to(Home.Settings.class));
            censor =
                    new Censor(
                            passport, Charter.standard(List.of()), name.hashCode(), announced::add);
        }

        Optional<Message> tell(Station other, Message message) throws IOException {
            return other.censor.open(
                    message.getClass(), MessageCodec.topic(message), censor.seal(message));
        }
    }
}
