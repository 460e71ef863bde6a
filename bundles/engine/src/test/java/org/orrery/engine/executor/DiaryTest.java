package org.orrery.engine.executor;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.Test;
import org.orrery.api.model.Digest;
import org.orrery.api.model.Priority;
import org.orrery.protocol.cluster.JobState;
import org.orrery.protocol.history.Fact;
import org.orrery.protocol.history.JobRecord;

public class DiaryTest {
    @Test
    public void anEndedJobKeepsItsAgeOverARestart() {
        JobRecord ended =
                new JobRecord(
                        "j",
                        "j",
                        Priority.MEDIUM,
                        1,
                        Digest.NONE,
                        1,
                        0,
                        0,
                        new JobRecord.End(JobState.DONE, 1, 1, null, false),
                        null,
                        null);
        List<Fact> journal = new ArrayList<>(List.of(ended));
        Duration day = Duration.ofHours(8);

        new Diary(journal, 0)
                .flush(day.toNanos())
                .ifPresent(write -> journal.addAll(((ExecutorEffect.Journal) write).facts()));

        assertThat(new Diary(journal, 0).history().job("j", 0).ageSeconds()).isEqualTo(28_800);
    }
}
