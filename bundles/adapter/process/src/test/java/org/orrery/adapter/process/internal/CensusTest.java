package org.orrery.adapter.process.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import org.junit.Test;

/** What is found behind ids that were guessed, and not listed by the kernel. */
public class CensusTest {
    @Test
    public void aProcessCountsOnceHoweverManyOfItsThreadsAreNamed() throws IOException {
        long[] threads =
                Arrays.stream(new File("/proc/self/task").list())
                        .mapToLong(Long::parseLong)
                        .toArray();

        Census census = Census.take(() -> threads);

        assertThat(threads).hasSizeGreaterThan(1);
        assertThat(census.families(process -> true))
                .extracting(Sighting::pid)
                .containsExactly(ProcessHandle.current().pid());
    }
}
