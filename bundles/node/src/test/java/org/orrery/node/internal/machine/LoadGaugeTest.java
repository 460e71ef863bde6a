package org.orrery.node.internal.machine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;
import org.orrery.api.model.Cores;
import org.orrery.api.model.Load;

public class LoadGaugeTest {
    @Rule public final FakeLinux linux = new FakeLinux();

    private LoadGauge gauge;
    private long nowNanos;

    private void boot(String affinity) throws IOException {
        linux.write("proc/100/status", "Cpus_allowed_list:\t" + affinity + "\n");
        gauge = new LoadGauge(linux.kernel(), FakeLinux.ATTEMPTS, nowNanos);
    }

    private LoadGauge.Reading second() throws IOException {
        linux.publish();
        nowNanos += 1_000_000_000;
        return gauge.read(true, nowNanos);
    }

    @Test
    public void equationFiveTakesOutTheMonitorAndTheForeground() {
        assertThat(LoadGauge.backgroundRunQueue(4.5, 0.5 * 2)).isEqualTo(2.5);
        assertThat(LoadGauge.backgroundRunQueue(1, 1)).isZero();
    }

    @Test
    public void theNodeAndItsTasksAreNotBackground() throws IOException {
        boot("0-3");
        linux.program(FakeLinux.NODE).work(0, 5);
        linux.start(101, FakeLinux.NODE);
        linux.start(102, 101).work(1, 50);
        linux.start(200, 1).work(1, 50);
        linux.start(103, 1).work(2, 100);
        Files.createSymbolicLink(
                linux.kernel().root().resolve("proc/103/cwd"),
                FakeLinux.ATTEMPTS.resolve("job/1/work"));
        // Tasks that came and went within the second.
        linux.unseen(3, 0);
        linux.program(FakeLinux.NODE).childTicks = 100;

        assertThat(second())
                .isEqualTo(new LoadGauge.Reading(new Cores(4, 0.05, null), new Load(0.13, 1)));
    }

    @Test
    public void onlyTheProcessorsThatTheNodeMayUseCount() throws IOException {
        boot("1,3");
        for (int pid = 200; pid < 204; pid++) {
            linux.start(pid, 1).work(1, 25);
            linux.start(pid + 100, 1).work(0, 25);
        }

        assertThat(second()).isEqualTo(new LoadGauge.Reading(Cores.plain(2), new Load(0.5, 4)));
    }

    @Test
    public void processorsThatLxcfsHasRenumberedAreStillTheNodes() throws IOException {
        linux.write(
                "proc/100/mounts", "proc /proc proc rw 0 0\nlxcfs /proc/stat fuse.lxcfs rw 0 0\n");
        linux.firstProcessor = 4;
        boot("4-7");
        linux.start(200, 1).work(1, 50);
        linux.start(201, 1).work(1, 50);

        assertThat(second()).isEqualTo(new LoadGauge.Reading(Cores.plain(4), new Load(0.25, 2)));
    }

    @Test
    public void processorsThatAreOfflineDoNotCount() throws IOException {
        boot("2-127");
        linux.start(200, 1).work(0, 100);

        assertThat(second()).isEqualTo(new LoadGauge.Reading(Cores.plain(2), Load.NONE));
    }

    @Test
    public void processesOutOfSightAreCountedByTheKernelsRunQueue() throws IOException {
        boot("0-3");
        linux.start(101, FakeLinux.NODE).work(0, 100);
        linux.unseen(1, 3);

        assertThat(second().load()).isEqualTo(new Load(0.25, 3));
    }

    @Test
    public void aThreadThatGivesWayCountsForLittle() throws IOException {
        boot("0");
        linux.start(200, 1).work(0, 100).nice = 19;

        assertThat(second().load()).isEqualTo(new Load(1, 0.01));
    }

    @Test
    public void aCommandOrAnotherNodeIsARivalOnlyOnceItStaysBusy() throws IOException {
        boot("0-1");
        linux.start(200, 1);
        linux.write("proc/200/comm", "java\n");
        linux.write("proc/200/cmdline", "java\0-Dorrery.home=/opt\0Main\0");
        linux.start(201, 1);
        linux.write("proc/201/comm", "java\n");
        linux.write("proc/201/cmdline", "java\0-jar\0owner.jar\0");
        List<Load> loads = new ArrayList<>();
        for (int look = 0; look < 9; look++) {
            linux.program(200).work(0, 100);
            linux.program(201).work(1, 100);
            loads.add(second().load());
        }

        assertThat(loads.subList(0, 8)).containsOnly(new Load(1, 1));
        assertThat(loads.get(8)).isEqualTo(new Load(1, 2));
    }

    @Test
    public void sessionsAreGroupsWhereTheKernelSharesByThem() throws IOException {
        linux.write("proc/sys/kernel/sched_autogroup_enabled", "1\n");
        boot("0");
        for (int pid = 200; pid < 204; pid++) {
            linux.start(pid, 1).work(0, 25).session = pid / 2;
        }

        assertThat(second()).isEqualTo(new LoadGauge.Reading(new Cores(1, 0, 2.0), new Load(1, 4)));
    }

    @Test
    public void sessionsAreNoGroupsInAContainer() throws IOException {
        linux.write("proc/sys/kernel/sched_autogroup_enabled", "1\n");
        linux.write("sys/fs/cgroup/cpu.weight", "100\n");
        boot("0");
        linux.start(200, 1).work(0, 50);
        linux.start(201, 1).work(0, 50);

        assertThat(second()).isEqualTo(new LoadGauge.Reading(Cores.plain(1), new Load(1, 2)));
    }

    @Test
    public void inTheFirstVersionSessionsAreGroupsOnlyInTheMachinesOwnRoot() throws IOException {
        linux.write("proc/sys/kernel/sched_autogroup_enabled", "1\n");
        linux.write("proc/100/cgroup", "2:cpu,cpuacct:/\n");
        linux.write("sys/fs/cgroup/cpu/cpu.shares", "1024\n");
        boot("0");
        assertThat(second().cores().threadsPerGroup()).isNull();

        linux.write("sys/fs/cgroup/cpu/release_agent", "\n");
        assertThat(second().cores().threadsPerGroup()).isEqualTo(1);
    }

    @Test
    public void aQuotaIsSharedWithItsGroupAndWithOthersOnlyOnceTheyFillTheRest()
            throws IOException {
        linux.write("sys/fs/cgroup/box/cpu.max", "150000 100000\n");
        linux.write("sys/fs/cgroup/box/node/cpu.max", "max 100000\n");
        linux.write("proc/100/cgroup", "0::/box/node\n");
        boot("0-3");
        linux.start(200, 1).work(0, 75);
        linux.write("proc/200/cgroup", "0::/box\n");
        linux.start(300, 1).work(1, 100);
        linux.start(301, 1).work(2, 100);

        assertThat(second()).isEqualTo(new LoadGauge.Reading(Cores.plain(1.5), new Load(0.5, 1)));

        linux.program(300).work(1, 100);
        linux.program(301).work(2, 100);
        linux.start(302, 1).work(3, 100);

        assertThat(second().load()).isEqualTo(new Load(0.33, 0.5));
    }

    @Test
    public void aContainerOfTheFirstVersionSeesItsOwnGroupAsTheRoot() throws IOException {
        linux.write("proc/100/cgroup", "4:memory:/docker/abc\n2:cpu,cpuacct:/docker/abc\n0::/\n");
        linux.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n");
        linux.write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
        linux.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "1000\n");
        linux.write("sys/fs/cgroup/memory/memory.usage_in_bytes", "900\n");
        linux.write(
                "sys/fs/cgroup/memory/memory.stat", "inactive_file 1\ntotal_inactive_file 200\n");
        linux.write("proc/meminfo", "MemTotal: 8 kB\nMemAvailable:   4 kB\n");
        boot("0-3");

        assertThat(second().cores().count()).isEqualTo(0.5);
        assertThat(new Reserves(linux.kernel()).memoryLimitBytes()).isEqualTo(1000);
        assertThat(new Reserves(linux.kernel()).freeMemoryBytes()).isEqualTo(300);
    }

    @Test
    public void memoryEndsWhereItsGroupWouldBeThrottled() throws IOException {
        Reserves reserves = new Reserves(linux.kernel());
        linux.write("proc/meminfo", "MemAvailable:   4 kB\n");
        linux.write("sys/fs/cgroup/memory.current", "400\n");
        linux.write("sys/fs/cgroup/memory.high", "1000\n");
        linux.write("sys/fs/cgroup/memory.max", "max\n");
        assertThat(reserves.memoryLimitBytes()).isEqualTo(1000);
        assertThat(reserves.freeMemoryBytes()).isEqualTo(600);

        linux.write("sys/fs/cgroup/memory.max", "900\n");
        assertThat(reserves.memoryLimitBytes()).isEqualTo(900);
    }

    @Test
    public void aLoadIsSeenInTheSecondThatEndsAQuietSpell() throws IOException {
        linux.start(200, 1);
        linux.start(201, 1);
        boot("0");
        for (int quiet = 0; quiet < 3; quiet++) {
            linux.program(FakeLinux.NODE).work(0, 30);
            linux.publish();
            nowNanos += 1_000_000_000;
            assertThat(gauge.read(false, nowNanos).load()).isEqualTo(Load.NONE);
        }
        linux.program(200).work(0, 50);
        linux.program(201).work(0, 50);

        assertThat(second().load()).isEqualTo(new Load(1, 2));
    }

    @Test
    public void memoryAndChargeAreTheMachinesWhereNothingLimitsThem() throws IOException {
        Reserves reserves = new Reserves(linux.kernel());
        linux.write("proc/meminfo", "MemTotal: 8 kB\nMemAvailable:   4 kB\n");
        linux.write("sys/fs/cgroup/memory.max", "max\n");
        assertThat(reserves.freeMemoryBytes()).isEqualTo(4096);
        assertThat(reserves.battery()).isEmpty();

        for (String supply :
                List.of("BAT0 Battery System 80", "mouse Battery Device 5", "AC Mains System 0")) {
            String[] words = supply.split(" ", -1);
            linux.write("sys/class/power_supply/" + words[0] + "/type", words[1] + "\n");
            linux.write("sys/class/power_supply/" + words[0] + "/scope", words[2] + "\n");
            linux.write("sys/class/power_supply/" + words[0] + "/capacity", words[3] + "\n");
        }
        assertThat(reserves.battery()).hasValue(0.8);
    }
}
