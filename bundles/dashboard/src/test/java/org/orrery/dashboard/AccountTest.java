package org.orrery.dashboard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.Test;
import org.orrery.dashboard.Account.Shares;
import org.orrery.dashboard.Chart.Fate;
import org.orrery.dashboard.Chart.Run;
import org.orrery.protocol.cluster.TaskView;
import org.orrery.protocol.model.Haul;

public class AccountTest {
    private static Run run(String node, double start, double finish, Fate fate, Haul... hauls) {
        return new Run(List.of(node), start, finish, fate, List.of(hauls));
    }

    private static Chart.Task task(List<Integer> inputs, Run... runs) {
        return new Chart.Task("t", TaskView.State.DONE, null, inputs, null, List.of(runs));
    }

    @Test
    public void eachMomentBeforeATaskCountsOnceByWhatHeldItUp() {
        Account account =
                Account.of(
                        List.of(
                                task(List.of(), run("a", 1, 10, Fate.COUNTED)),
                                task(List.of(), run("b", 0, 4, Fate.COUNTED)),
                                task(List.of(), run("c", 12, 19, Fate.COUNTED)),
                                task(
                                        List.of(0, 1),
                                        run("b", 10, 13, Fate.LOST),
                                        run(
                                                "c",
                                                20,
                                                30,
                                                Fate.COUNTED,
                                                new Haul("a", 500, 12, 15)))),
                        32);

        assertThat(account.path())
                .containsExactly(
                        new Account.Step(0, 0, new Shares(9, 0, 0, 0, 1)),
                        new Account.Step(3, 1, new Shares(10, 3, 2, 4, 1)));
        assertThat(account.closingSeconds()).isEqualTo(2);
        assertThat(account.nodes())
                .containsExactly(
                        new Account.Use("a", 1, 9, 0, 0),
                        new Account.Use("b", 2, 4, 3, 0),
                        new Account.Use("c", 2, 17, 0, 500));
    }

    @Test
    public void anInputThatCameTooLateToBeReadIsNotOnThePath() {
        Account account =
                Account.of(
                        List.of(
                                task(List.of(), run("a", 0, 2, Fate.COUNTED)),
                                task(List.of(), run("b", 0, 8, Fate.COUNTED)),
                                task(List.of(0, 1), run("a", 5, 9, Fate.COUNTED))),
                        9);

        assertThat(account.path()).extracting(Account.Step::task).containsExactly(0, 2);
    }

    @Test
    public void theSharesOfAnyJobMakeUpItsTime() {
        Random random = new Random(1);
        for (int trial = 0; trial < 200; trial++) {
            List<Chart.Task> tasks = new ArrayList<>();
            for (int place = 0; place < 30; place++) {
                double start = random.nextInt(90_000) / 1e3;
                Haul haul = new Haul("x", 1, random.nextDouble() * start, start);
                tasks.add(
                        task(
                                place == 0
                                        ? List.of()
                                        : List.of(random.nextInt(place), random.nextInt(place)),
                                run("n" + random.nextInt(3), start / 2, start / 1.5, Fate.FAILED),
                                run(
                                        "n" + random.nextInt(3),
                                        start,
                                        start + random.nextInt(10),
                                        Fate.COUNTED,
                                        haul)));
            }

            Account account = Account.of(tasks, 100);

            double end =
                    tasks.stream()
                            .mapToDouble(each -> each.runs().get(1).finishSeconds())
                            .max()
                            .orElseThrow();
            assertThat(account.shares().total()).isCloseTo(end, within(0.02));
            assertThat(account.path())
                    .extracting(Account.Step::shares)
                    .allMatch(
                            each ->
                                    each.transferSeconds() >= 0
                                            && each.queuedSeconds() >= 0
                                            && each.otherSeconds() >= 0);
        }
    }
}
