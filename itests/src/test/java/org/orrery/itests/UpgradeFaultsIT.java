package org.orrery.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.After;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Rule;
import org.junit.Test;
import org.junit.experimental.categories.Category;

/** Upgrades that take a node down or cut it off, and nodes that go away during one. */
@Category(Heavy.class)
public class UpgradeFaultsIT {
    @ClassRule public static final User USER = new User();
    private static final Jars JARS = new Jars(USER);

    /** It notes where it is, and hangs until that note is deleted. */
    private static final String GATE =
            """
            var note = java.nio.file.Path.of(System.getenv("HOME"), "trying");
            java.nio.file.Files.writeString(note, new java.io.File(System.getProperty("karaf.base")).getName() + "\\n");
            while (java.nio.file.Files.exists(note)) Thread.sleep(100);
            """;

    @Rule public final Fleet fleet = new Fleet(USER);

    @BeforeClass
    public static void up() throws Exception {
        USER.json("up");
    }

    @After
    public void openTheGate() throws IOException {
        Files.deleteIfExists(USER.path("trying"));
    }

    @Test
    public void oneThatCutsTheNodeOffIsTakenBackByThatNode() throws Exception {
        List<String> pids = fleet.pids();
        String hollow =
                JARS.of("hollow.jar", Jars.headers("org.orrery.transport.mqtt", "2"), Map.of());
        assertThat(USER.call("upgrade", JARS.signed(hollow)).expect(1).out())
                .contains("the cluster is out of its reach");
        fleet.awaitHaving("mqtt", Fleet.NODES);
        assertThat(fleet.pids()).isEqualTo(pids);
    }

    @Test
    public void aNodeThatIsKilledInItsTrialStartsAsItWas() throws Exception {
        User.Started upgrade =
                USER.start("upgrade", JARS.signed(JARS.scheduler("halfway", "1.0.0", GATE, "")));
        USER.kill(USER.awaitLine("trying"));
        USER.json("up");
        assertThat(upgrade.finish().expect(1).out())
                .contains("went down or hung in the middle of its trial");
        assertThat(fleet.having("halfway")).isEmpty();
    }

    @Test
    public void oneThatLeavesNothingOfTheNodeRunningIsUndoneByItsFuse() throws Exception {
        USER.call(
                        "upgrade",
                        JARS.signed(
                                JARS.settings(
                                        "fuse.jar", "org.orrery.upgrade", "fuseSeconds = 45")),
                        "--node",
                        "n3")
                .expect(0);
        String hollow = JARS.of("api.jar", Jars.headers("org.orrery.api", "2"), Map.of());
        assertThat(USER.call("upgrade", JARS.signed(hollow), "--node", "n3").expect(1).out())
                .contains("n3: it went down or hung");
        fleet.awaitHaving("heft", Fleet.NODES);
    }

    @Test
    public void aRolloutIsCalledOff() throws Exception {
        User.Started upgrade =
                USER.start("upgrade", JARS.signed(JARS.scheduler("unwanted", "1.0.0", GATE, "")));
        USER.awaitLine("trying");
        assertThat(USER.call("upgrade", "orrery-estimator-jupiter").expect(2).err())
                .contains("is still under way");
        User.Started rollback = USER.start("upgrade", "--rollback");
        Checkout.await(
                "it is called off",
                () -> USER.call("upgrade", "--history").out().contains("called it off"));
        openTheGate();
        rollback.finish().expect(0);
        upgrade.finish().expect(1);
        fleet.awaitHaving("unwanted", List.of());
    }

    @Test
    public void aNodeThatWasAwayCatchesUpAndKeepsThatWhenKarafsCacheIsLost() throws Exception {
        USER.kill("n3");
        Checkout.await(
                "n3 is lost",
                () ->
                        User.withId(fleet.status().get("nodes"), "n3")
                                .get("state")
                                .asText()
                                .equals("lost"));
        assertThat(
                        USER.call("upgrade", JARS.signed(JARS.scheduler("missed", "1.0.0", "", "")))
                                .expect(0)
                                .out())
                .contains("n3 is away");
        USER.json("up");
        Checkout.await(
                "n3 has it",
                () -> USER.call("upgrade", "--history").out().contains("n3 has applied it"));

        USER.kill("n3");
        Files.delete(fleet.file("n3", "data/made-for"));
        USER.json("up");
        fleet.awaitHaving("missed", Fleet.NODES);
    }
}
