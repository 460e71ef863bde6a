package org.orrery.adapter.slurm.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Whatever squeue or scontrol prints is read, or refused in words. */
public final class ListingFuzzer {
    private ListingFuzzer() {}

    public static void fuzzerInitialize() throws IOException {
        Files.writeString(
                Path.of("corpus/jobs"),
                "orrery.a.0123456789abcdef|7|main|c1|FAILED|256:9|N/A|NonZeroExitCode\n");
        Files.writeString(
                Path.of("corpus/nodes"),
"""
PartitionName=main Default=YES State=UP MaxTime=UNLIMITED
NodeName=c1 Arch=x86_64 OS=Linux CPUTot=4 RealMemory=900 Gres=gpu:a100:4(S:0-1) State=IDLE Partitions=main
""");
    }

    public static void fuzzerTestOneInput(byte[] input) {
        String text = new String(input, UTF_8);
        try {
            assertThat(SlurmJob.parse(text))
                    .allMatch(job -> job.name().startsWith(SlurmJob.PREFIX));
            Partition.of("", text, text);
        } catch (IOException refusal) {
            assertThat(refusal.getMessage()).isNotEmpty();
        }
    }
}
