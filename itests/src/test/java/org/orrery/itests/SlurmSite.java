package org.orrery.itests;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.rules.TemporaryFolder;

/**
 * A real Slurm on the loopback address, with its own munged: the nodes c1 and c2, of two CPUs each.
 * Jobs of the partition {@code urgent} preempt those of {@code main}.
 */
final class SlurmSite extends TemporaryFolder {
    private static final String CONF =
            """
            ClusterName=test
            SlurmctldHost=localhost(127.0.0.1)
            SlurmctldPort=%3$d
            CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
            SlurmUser=%2$s
            SlurmdUser=%2$s
            AuthInfo=socket=%1$s/munge.socket
            StateSaveLocation=%1$s/state
            SlurmdSpoolDir=%1$s/spool-%%n
            SlurmctldPidFile=%1$s/slurmctld.pid
            SlurmdPidFile=%1$s/%%n.pid
            MailProg=/bin/true
            ProctrackType=proctrack/linuxproc
            SlurmdParameters=config_overrides
            SelectType=select/cons_tres
            SelectTypeParameters=CR_CPU_Memory
            DefMemPerCPU=100
            GresTypes=gpu
            ReturnToService=2
            MinJobAge=3600
            PreemptType=preempt/partition_prio
            PreemptMode=REQUEUE
            NodeName=c1 NodeHostname=localhost NodeAddr=127.0.0.1 Port=%4$d CPUs=2 RealMemory=2000 Gres=gpu:1
            NodeName=c2 NodeHostname=localhost NodeAddr=127.0.0.1 Port=%5$d CPUs=2 RealMemory=2000
            PartitionName=main Nodes=ALL Default=YES MaxTime=60
            PartitionName=urgent Nodes=ALL PriorityTier=9
            """;

    private final Map<String, Process> daemons = new HashMap<>();

    @Override
    protected void before() throws Throwable {
        super.before();
        Files.writeString(
                conf(),
                CONF.formatted(
                        getRoot(),
                        System.getProperty("user.name"),
                        LoopbackPorts.free(),
                        LoopbackPorts.free(),
                        LoopbackPorts.free()));
        Files.writeString(path("gres.conf"), "NodeName=c1 Name=gpu File=/dev/null\n");
        Files.writeString(path("cgroup.conf"), "CgroupPlugin=cgroup/v1\n");
        byte[] key = new byte[128];
        new SecureRandom().nextBytes(key);
        Files.setPosixFilePermissions(
                Files.write(path("munge.key"), key), PosixFilePermissions.fromString("rw-------"));
        try {
            launch(
                    "munged",
                    "munged",
                    "--foreground",
                    "--force",
                    "--key-file=" + path("munge.key"),
                    "--socket=" + path("munge.socket"),
                    "--pid-file=" + path("munge.pid"),
                    "--seed-file=" + path("munge.seed"));
            Checkout.await("munged listens", () -> Files.exists(path("munge.socket")));
            startController();
            launch("c1", "slurmd", "-D", "-N", "c1");
            launch("c2", "slurmd", "-D", "-N", "c2");
            awaitIdle();
        } catch (Exception | AssertionError e) {
            // A rule that fails to start is not ended by JUnit.
            after();
            throw e;
        }
    }

    @Override
    protected void after() {
        daemons.values().forEach(daemon -> daemon.destroyForcibly().onExit().join());
        super.after();
    }

    Path conf() {
        return path("slurm.conf");
    }

    void startController() throws IOException {
        launch("slurmctld", "slurmctld", "-D");
        Checkout.await("slurmctld answers", () -> run("scontrol", "ping").contains("is UP"));
    }

    void killController() {
        daemons.remove("slurmctld").destroyForcibly().onExit().join();
    }

    /** Slurm saves its jobs some seconds after they change. */
    void awaitSaved(String jobName) {
        Checkout.await(
                jobName + " is saved",
                () -> {
                    try {
                        return new String(Files.readAllBytes(path("state/job_state")), UTF_8)
                                .contains(jobName);
                    } catch (NoSuchFileException beingReplaced) {
                        return false;
                    }
                });
    }

    /** Waits until nothing is left in the queue. */
    void awaitIdle() {
        Checkout.await(
                "Slurm is idle",
                () ->
                        run("squeue", "--noheader").isEmpty()
                                && run("sinfo", "--noheader", "--partition=main", "--format=%T %D")
                                        .equals("idle 2"));
    }

    /**
     * Of each job that a task has had, oldest first, the fields that {@code squeue} has these
     * letters for.
     */
    List<String> jobsOf(String task, String format) throws IOException, InterruptedException {
        return run("squeue", "--noheader", "--states=all", "--sort=i", "--format=%j " + format)
                .lines()
                .filter(line -> line.startsWith("orrery." + task + "."))
                .map(line -> line.split(" ", 2)[1])
                .toList();
    }

    /** What one of Slurm's commands prints. */
    String run(String... command) throws IOException, InterruptedException {
        Process process = builder(command).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        process.waitFor();
        return output.strip();
    }

    private void launch(String name, String... command) throws IOException {
        daemons.put(
                name,
                builder(command)
                        .redirectOutput(
                                ProcessBuilder.Redirect.appendTo(path(name + ".log").toFile()))
                        .start());
    }

    private ProcessBuilder builder(String... command) {
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).directory(getRoot());
        builder.command().set(0, Checkout.program(command[0]).toString());
        builder.environment().put("SLURM_CONF", conf().toString());
        return builder;
    }

    private Path path(String name) {
        return getRoot().toPath().resolve(name);
    }
}
