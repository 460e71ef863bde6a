package org.orrery.itests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Rule;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.orrery.api.model.Content;
import org.orrery.api.model.Digest;
import org.orrery.commands.internal.client.UpgradeClient;
import org.orrery.commands.internal.local.ClusterFolder;
import org.orrery.formats.wire.ApiBodies;

/** Upgrades that are meant to work, and those that a node turns down at once. */
@Category(Heavy.class)
public class UpgradeIT {
    @ClassRule public static final User USER = new User();
    private static final Jars JARS = new Jars(USER);

    @Rule public final Fleet fleet = new Fleet(USER);

    @BeforeClass
    public static void up() throws Exception {
        USER.json("up", "--slots", "2");
    }

    private static User.Result upgrade(String... words) {
        return USER.call(
                Stream.concat(Stream.of("upgrade"), Stream.of(words)).toArray(String[]::new));
    }

    @Test
    public void theExampleIsBuiltFromTheArchiveComparedRolledOutUsedAndTakenBack()
            throws Exception {
        String build =
                """
                mkdir archive && tar -xzf "$0"/release/target/orrery-*.tar.gz -C archive --strip-components=1 &&
                test -s archive/docs/api/index.html && cp -R archive/examples/plugin mine && cd mine &&
                mvn -B -q -Dmaven.repo.local="$1" -Dorrery.home="$PWD/../archive" package && cp target/round-robin.jar "$2"
                """;
        Process maven =
                new ProcessBuilder(
                                "sh",
                                "-c",
                                build,
                                Checkout.ROOT.toString(),
                                System.getProperty("orrery.localRepository"),
                                USER.path("").toString())
                        .directory(USER.newFolder())
                        .redirectErrorStream(true)
                        .start();
        String output = new String(maven.getInputStream().readAllBytes(), UTF_8);
        assertThat(maven.waitFor()).as(output).isZero();

        USER.write("problems/pair.job.yaml", "tasks: [{id: t, each: 2, seconds: 9}]");
        USER.write("problems/pair.network.yaml", "nodes: [{id: slow}, {id: fast, speed: 9}]");
        assertThat(
                        USER.type(
                                        "compare",
                                        "problems",
                                        "--plugin",
                                        "round-robin.jar",
                                        "--schedulers",
                                        "heft,round-robin")
                                .expect(0)
                                .out())
                .contains("pair,2,2,heft,2.000000,", "pair,2,2,round-robin,9.000000,");

        List<String> pids = fleet.pids();
        String mapper = fleet.mapper();
        List<String> trials =
                upgrade(JARS.signed("round-robin.jar"))
                        .expect(0)
                        .err()
                        .lines()
                        .filter(line -> line.endsWith(" is trying it"))
                        .toList();
        assertThat(trials).hasSize(3).last().isEqualTo(mapper + " is trying it");
        assertThat(fleet.having("round-robin")).isEqualTo(Fleet.NODES);
        USER.call("scheduler", "round-robin").expect(0);
        USER.write("dealt.yaml", "tasks: [{id: t, each: 3, run: 'true'}]");
        USER.call("run", "dealt.yaml").expect(0);
        assertThat(fleet.status().get("scheduler").asText()).isEqualTo("round-robin");
        assertThat(fleet.status().get("problems")).isEmpty();

        USER.call("scheduler", "search").expect(0);
        upgrade("--rollback").expect(0);
        fleet.awaitHaving("round-robin", List.of());
        assertThat(upgrade("--history").expect(0).out())
                .containsPattern("round-robin.jar +rolled back +all +owner")
                .containsPattern("rollback of round-robin.jar +committed");
        assertThat(fleet.pids()).isEqualTo(pids);
    }

    @Test
    public void aNodeChecksTheSignatureItself() throws Exception {
        String unsigned = JARS.scheduler("unsigned", "1.0.0", "", "");
        String changed =
                JARS.put(
                        JARS.signed(JARS.scheduler("changed", "1.0.0", "", "")),
                        "own.xml",
                        new byte[1]);
        String foreign = JARS.scheduler("foreign", "1.0.0", "", "");
        USER.call("init", "--cluster", "other").expect(0);
        USER.call("sign", foreign, "--cluster", "other").expect(0);
        UpgradeClient cluster =
                new ClusterFolder(USER.cluster())
                        .connect(Checkout.DISTRIBUTION, Checkout.PATIENCE)
                        .upgrades();
        for (Map.Entry<String, String> bad :
                Map.of(
                                unsigned,
                                "is not signed",
                                changed,
                                "has been changed",
                                foreign,
                                "not this cluster's")
                        .entrySet()) {
            assertThat(upgrade(bad.getKey()).expect(2).err())
                    .contains(bad.getKey(), bad.getValue());

            byte[] bytes = Files.readAllBytes(USER.path(bad.getKey()));
            cluster.order(
                    new ApiBodies.UpgradeOrder(
                            bad.getKey(), new Content(Digest.of(bytes), bytes.length), null, null),
                    USER.path(bad.getKey()));
            Checkout.await(
                    "it fails",
                    () ->
                            cluster.all().stream()
                                    .anyMatch(
                                            each ->
                                                    each.upgrade().name().equals(bad.getKey())
                                                            && String.valueOf(each.cause())
                                                                    .contains(bad.getValue())));
            assertThat(fleet.having(bad.getKey().replace("-1.0.0.jar", ""))).isEmpty();
        }
    }

    @Test
    public void whatCannotResolveOrBeActivatedOrIsMistypedLeavesEveryNodeAsItWas()
            throws Exception {
        List<String> pids = fleet.pids();
        String settings = Files.readString(fleet.file("n2", "etc/org.orrery.node.cfg"));
        Map<String, String> causes =
                Map.of(
                        JARS.of(
                                        "heft.jar",
                                        Jars.headers("org.orrery.scheduler.heft", "2")
                                                + "Import-Package: no.such.thing",
                                        Map.of()),
                                "no.such.thing",
                        JARS.scheduler(
                                        "stillborn",
                                        "1.0.0",
                                        "throw new IllegalStateException(\"no battery\");",
                                        ""),
                                "failed on activation: java.lang.IllegalStateException: no battery",
                        JARS.settings("typo.jar", "org.orrery.node", "slotz = 4"),
                                "there is no setting 'slotz'",
                        JARS.settings("words.jar", "org.orrery.node", "graceSeconds = soon"),
                                "graceSeconds cannot be 'soon'",
                        JARS.of("notes.jar", "", Map.of("notes.txt", "")), "it is no bundle");
        for (Map.Entry<String, String> bad : causes.entrySet()) {
            assertThat(upgrade(JARS.signed(bad.getKey())).expect(1).out()).contains(bad.getValue());
        }
        assertThat(upgrade("orrery-mission-tactcal").expect(1).out())
                .contains("orrery-mission-tactical");
        assertThat(upgrade("orrery-mission-tactical", "--node", "n9").expect(2).err())
                .contains("the nodes are n1, n2, n3");
        fleet.awaitHaving("heft", Fleet.NODES);
        fleet.awaitHaving("stillborn", List.of());
        assertThat(fleet.file("n2", "etc/org.orrery.node.cfg")).hasContent(settings);
        assertThat(fleet.pids()).isEqualTo(pids);
    }

    @Test
    public void oneThatFailsOnTheLastNodeIsTakenBackOnTheOthers() throws Exception {
        String fussy =
                "if (System.getProperty(\"karaf.base\").endsWith(\""
                        + fleet.mapper()
                        + "\")) throw new Exception(\"not here\");";
        User.Result result =
                upgrade(JARS.signed(JARS.scheduler("fussy", "1.0.0", fussy, ""))).expect(1);
        assertThat(result.err().lines().filter(line -> line.endsWith("has passed its trial")))
                .hasSize(2);
        assertThat(result.out()).contains(fleet.mapper() + ": fussy failed on activation");
        fleet.awaitHaving("fussy", List.of());
    }

    @Test
    public void aKarIsReplacedByItsNextVersionAndComesBack() throws Exception {
        upgrade(
                        JARS.signed(
                                JARS.kar(
                                        "pack", "1.0.0", JARS.scheduler("first", "1.0.0", "", ""))),
                        "--node",
                        "n3")
                .expect(0);
        fleet.awaitHaving("first", List.of("n3"));
        String lacking =
                JARS.of(
                        "lacking.jar",
                        Jars.headers("lacking", "1") + "Import-Package: no.such.thing",
                        Map.of());
        assertThat(
                        upgrade(JARS.signed(JARS.kar("pack", "1.5.0", lacking)), "--node", "n3")
                                .expect(1)
                                .out())
                .contains("no.such.thing");
        upgrade(
                        JARS.signed(
                                JARS.kar(
                                        "pack",
                                        "2.0.0",
                                        JARS.scheduler("second", "1.0.0", "", ""))),
                        "--node",
                        "n3")
                .expect(0);
        fleet.awaitHaving("second", List.of("n3"));
        assertThat(fleet.having("first")).isEmpty();

        upgrade("--rollback").expect(0);
        fleet.awaitHaving("first", List.of("n3"));
        assertThat(fleet.having("second")).isEmpty();
        upgrade("--rollback").expect(0);
        assertThat(fleet.console("n3", "feature:list")).doesNotContain("pack");
    }

    @Test
    public void theNodesOwnBundlesAreReplacedUnderRunningTasksAndStayReplaced() throws Exception {
        List<String> pids = fleet.pids();
        upgrade(JARS.signed(JARS.later("orrery-node"))).expect(0);
        // Every bundle depends on this one, also that which does the upgrade.
        upgrade(JARS.signed(JARS.later("orrery-api")), "--node", "n3").expect(0);
        upgrade(JARS.signed(JARS.later("orrery-upgrade")), "--node", "n3").expect(0);
        fleet.console(
                "n3",
                "feature:install orrery-estimator-jupiter; feature:uninstall orrery-estimator-jupiter");
        assertThat(
                        fleet.console("n3", "bundle:list -s")
                                .lines()
                                .filter(line -> line.contains("99.0.0") && line.contains("Active")))
                .hasSize(3);
        upgrade("--rollback").expect(0);
        upgrade("--rollback").expect(0);
        assertThat(
                        fleet.console("n3", "bundle:list -s")
                                .lines()
                                .filter(line -> line.contains("99.0.0")))
                .singleElement()
                .asString()
                .contains("org.orrery.node");
        assertThat(fleet.pids()).isEqualTo(pids);
    }

    @Test
    public void aMissionFeatureBringsItsDriversSettingsAndFileAndTakesThemAway() throws Exception {
        upgrade("orrery-mission-object-tracking").expect(0);
        fleet.awaitHaving("fpga", Fleet.NODES);
        assertThat(fleet.status().get("scheduler").asText()).isEqualTo("gang-deadline");
        USER.call("mission", "start", "object-tracking", "--set", "camera=" + USER.newFolder())
                .expect(0);
        USER.call("mission", "stop", "object-tracking", "--discard").expect(0);
        upgrade("--rollback").expect(0);
        assertThat(fleet.file("n2", "missions/object-tracking/mission.yaml")).doesNotExist();
        assertThat(fleet.file("n2", "etc/org.orrery.mapper.cfg"))
                .content()
                .contains("scheduler = search");

        // An operator may keep the missions on another disk.
        Path link = fleet.file("n3", "missions");
        link.toFile().delete();
        Files.createSymbolicLink(link, USER.newFolder().toPath());
        for (String mission : List.of("tactical", "planetary-mapping")) {
            fleet.console("n3", "feature:install orrery-mission-" + mission);
            USER.call("check", fleet.file("n3", "missions/" + mission + "/mission.yaml").toString())
                    .expect(0);
            fleet.console("n3", "feature:uninstall orrery-mission-" + mission);
        }
        assertThat(fleet.file("n3", "missions/tactical")).doesNotExist();
        assertThat(link).isSymbolicLink();
        assertThat(fleet.file("n3", "etc/org.orrery.node.cfg"))
                .content()
                .contains("probeSeconds = ${link.probeSeconds}", "graceSeconds = 3");
    }

    @Test
    public void aTransferGoesOnOverTheOtherTransportWhenOneIsRemoved() throws Exception {
        fleet.console("n3", "feature:uninstall orrery-transport-http");
        String id =
                USER.submit(
                        """
                        tasks:
                          - {id: a, nodes: [n2], run: head -c 150000000 /dev/urandom | tee out/data | cksum > out/sum}
                          - {id: b, nodes: [n3], inputs: [a], run: cksum < in/a/data | cmp - in/a/sum}
                        """);
        Checkout.await(
                "chunks have come",
                () ->
                        Stream.of(fleet.file("n3", "state/store/partial").toFile().listFiles())
                                .anyMatch(file -> file.length() > 1 << 20));
        fleet.console(
                "n3",
                "feature:install orrery-transport-http; feature:uninstall orrery-transport-chunks");
        assertThat(USER.json("wait", id).findValuesAsText("attempts")).containsOnly("1");
        fleet.console("n3", "feature:install orrery-transport-chunks");
    }
}
