package org.orrery.upgrade.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.orrery.api.model.Digest;
import org.orrery.protocol.history.Rollout;
import org.orrery.protocol.model.Upgrade;
import org.orrery.protocol.model.Uptake;
import org.orrery.protocol.model.Uptake.Stage;
import org.orrery.protocol.upgrade.Patient;
import org.orrery.protocol.upgrade.Patient.Finding;
import org.orrery.protocol.upgrade.Patient.Finding.Kind;

/**
 * The agent of n2 with its real files, in a container that only notes which features it has, and in
 * virtual time.
 */
public class AgentTest {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    @Rule public final TemporaryFolder temporary = new TemporaryFolder();

    private final Set<String> features = new TreeSet<>();
    private final Map<String, Rollout> rollouts = new LinkedHashMap<>();
    private final List<String> installs = new ArrayList<>();
    private BooleanSupplier isInReach = () -> true;
    private boolean isBlown;
    private Uptake uptake;
    private List<String> notices;
    private long nowNanos;
    private Path base;
    private Agent agent;

    @Before
    public void start() throws IOException {
        base = temporary.getRoot().toPath();
        Fake fake = new Fake();
        agent =
                new Agent(
                        "n2",
                        new Ward(new Archive(base), fake, fake, () -> fake, PATIENCE, () -> false),
                        () -> nowNanos);
    }

    /** As {@code bin/orrery-node} does. */
    private void restart(String... saved) throws IOException {
        Files.move(Archive.trialOf(base), Archive.folderOf(base).resolve("interrupted"));
        features.retainAll(List.of(saved));
        isBlown = false;
        start();
    }

    private Rollout order(String feature, String undoes) {
        return tell(
                new Rollout(
                        "r" + rollouts.size(),
                        rollouts.size() + 1,
                        new Upgrade(feature, null, undoes, List.of(), "owner", ""),
                        null,
                        Upgrade.State.ROLLING,
                        List.of(),
                        null,
                        null));
    }

    private Rollout admit(String feature) {
        return tell(order(feature, null).admitting(List.of("n2")));
    }

    private Rollout tell(Rollout rollout) {
        rollouts.put(rollout.id(), rollout);
        return rollout;
    }

    private Stage pass(int seconds) throws Exception {
        for (int second = 0; second < seconds && !isBlown; second++) {
            nowNanos += Duration.ofSeconds(1).toNanos();
            agent.step();
        }
        return uptake.stage();
    }

    @Test
    public void itTouchesNothingUntilItIsAdmittedAndCanGoBackUntilTheCommit() throws Exception {
        Rollout rollout = order("good", null);
        assertThat(pass(100)).isEqualTo(Stage.READY);
        assertThat(features).isEmpty();
        tell(rollout.admitting(List.of("n2")));
        assertThat(pass(1000)).isEqualTo(Stage.PASSED);
        assertThat(Archive.trialOf(base)).exists();
        tell(rollout.committed());
        assertThat(pass(5)).isEqualTo(Stage.APPLIED);
        assertThat(features).containsExactly("good");
        assertThat(Archive.trialOf(base)).doesNotExist();
    }

    @Test
    public void aFailureElsewhereTakesItBackAndACommitThatWinsBringsItAgain() throws Exception {
        Rollout rollout = admit("good");
        pass(10);
        tell(rollout.failed("n3 broke"));
        assertThat(pass(10)).isEqualTo(Stage.UNCHANGED);
        assertThat(features).isEmpty();
        tell(rollout.committed());
        assertThat(pass(10)).isEqualTo(Stage.APPLIED);
    }

    @Test
    public void aDefectFailsAtOnceAndOnceButOneThatWasThereBeforeIsNotBlamed() throws Exception {
        admit("broken");
        assertThat(pass(8)).isEqualTo(Stage.FAILED);
        assertThat(uptake.cause()).isEqualTo("it does not start");
        pass(100);
        assertThat(installs).containsExactly("broken");

        features.add("broken");
        admit("good");
        assertThat(pass(10)).isEqualTo(Stage.PASSED);
    }

    @Test
    public void anUpgradeThatCutsItOffTwiceHasFailed() throws Exception {
        isInReach = () -> !features.contains("deaf");
        admit("deaf");
        assertThat(pass(80)).isEqualTo(Stage.FAILED);
        assertThat(installs).containsExactly("deaf", "deaf");
        assertThat(features).isEmpty();
    }

    @Test
    public void withItsLinkLostItStaysOnTheOldVersionAndTriesAgainWhenItReturns() throws Exception {
        Rollout rollout = admit("good");
        pass(10);
        isInReach = () -> false;
        pass(100);
        assertThat(isBlown).as("a restart might help").isTrue();
        restart();
        assertThat(pass(1000)).isEqualTo(Stage.READY);
        assertThat(features).isEmpty();
        isInReach = () -> true;
        tell(rollout.committed());
        assertThat(pass(15)).isEqualTo(Stage.APPLIED);
    }

    @Test
    public void aCrashStopsARolloutButOnlyASecondMakesItLagBehindOne() throws Exception {
        Rollout rollout = admit("good");
        pass(2);
        restart();
        assertThat(pass(10)).isEqualTo(Stage.FAILED);
        tell(rollout.committed());
        assertThat(pass(2)).isEqualTo(Stage.TRYING);
        restart();
        assertThat(pass(10)).isEqualTo(Stage.FAILED);
        assertThat(notices)
                .singleElement()
                .asString()
                .contains("it lags behind", "went down or hung");
    }

    @Test
    public void theNextVersionOfItsBundleGoesOnFromAnyStep() throws Exception {
        Rollout rollout = tell(order("good", null).committed());
        for (int step = 0; step < 3; step++) {
            pass(1);
            start();
        }
        assertThat(pass(10)).isEqualTo(Stage.APPLIED);
        tell(order("good", rollout.id()).committed());
        pass(2);
        start();
        assertThat(pass(10)).isEqualTo(Stage.APPLIED);
        assertThat(features).isEmpty();
    }

    @Test
    public void afterAnAbsenceItAppliesWhatIsInForceInOrder() throws Exception {
        tell(order("first", null).committed());
        tell(order("failed", null).failed("no"));
        tell(order("regretted", tell(order("regretted", null).committed()).id()).committed());
        tell(order("last", null).committed());
        assertThat(pass(30)).isEqualTo(Stage.APPLIED);
        assertThat(installs).containsExactly("first", "last");
    }

    private final class Fake implements Container, Fuse, Patient {
        @Override
        public Patch draft(Upgrade upgrade, Path file) {
            return patch(upgrade.name(), true);
        }

        @Override
        public Patch wayBack(Patch patch) {
            String name = patch.features().keySet().iterator().next();
            return patch(name, features.contains(name));
        }

        private Patch patch(String feature, boolean isWanted) {
            return new Patch(Map.of(), List.of(), Map.of(), Map.of(), Map.of(feature, isWanted));
        }

        @Override
        public void apply(Patch patch) {
            patch.features()
                    .forEach(
                            (name, isWanted) -> {
                                if (!isWanted) {
                                    features.remove(name);
                                } else if (features.add(name)) {
                                    installs.add(name);
                                }
                            });
        }

        @Override
        public Set<String> revisions() {
            return Set.of();
        }

        @Override
        public List<Finding> examine(Set<String> known) {
            return features.contains("broken")
                    ? List.of(new Finding("broken", Kind.DEFECT, "it does not start"))
                    : List.of();
        }

        @Override
        public List<Finding> examine(List<String> witnesses) {
            return List.of(
                    new Finding(
                            Finding.CLUSTER, Kind.REACH, hears(witnesses) ? null : "out of reach"));
        }

        @Override
        public void light() {}

        @Override
        public void feed() {}

        @Override
        public void blow() {
            isBlown = true;
        }

        @Override
        public List<Rollout> rollouts() {
            return List.copyOf(rollouts.values());
        }

        @Override
        public void announce(Uptake news, List<String> words) {
            uptake = news;
            notices = words;
        }

        @Override
        public InputStream fetch(Digest blob) throws IOException {
            throw new IOException("no upgrade here has a file");
        }

        @Override
        public List<String> witnesses() {
            return List.of("n1");
        }

        @Override
        public boolean hears(List<String> witnesses) {
            return isInReach.getAsBoolean();
        }
    }
}
