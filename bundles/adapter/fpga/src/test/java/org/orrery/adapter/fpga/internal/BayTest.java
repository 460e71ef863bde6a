package org.orrery.adapter.fpga.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.orrery.api.adapter.DeviceAdapter;
import org.orrery.api.adapter.FpgaDriver;
import org.orrery.api.model.Device;
import org.orrery.api.model.Digest;

public class BayTest {
    @Rule public final TemporaryFolder temporary = new TemporaryFolder();

    private final FakeDriver driver = new FakeDriver();
    private long nowNanos;
    private Bay bay;

    @Before
    public void plugIn() throws Exception {
        bay = new Bay("fake", () -> driver, temporary.newFolder().toPath(), () -> nowNanos);
        bay.makeRound();
    }

    @Test
    public void aLoadIsTimedAndNotRepeated() throws Exception {
        assertThat(claim("sobel").fault()).isEmpty();
        claim("sobel");

        assertThat(driver.loads).containsExactly("sobel");
        assertThat(device().holds(Digest.of("sobel".getBytes(UTF_8)))).isTrue();
        assertThat(device().loadSeconds()).isEqualTo(3);

        claim("fft");
        assertThat(driver.loads).containsExactly("sobel", "fft");
    }

    @Test
    public void aDeviceThatIsHandedOverBareIsNoLongerTakenToHoldAnything() throws Exception {
        claim("sobel");
        bay.find("fake:a").orElseThrow().claim(null);

        assertThat(device().loaded()).isNull();
        claim("sobel");
        assertThat(driver.loads).hasSize(2);
    }

    @Test
    public void anUpsetVoidsTheClaimEvenIfARoundHasScrubbedItSince() throws Exception {
        DeviceAdapter.Claim claim = claim("sobel");
        driver.flaw = "bad frame";
        bay.makeRound();

        assertThat(driver.loads).containsExactly("sobel", "sobel");
        assertThat(claim.fault()).hasValue("an upset was found (bad frame)");
        assertThat(device().upsets()).isEqualTo(1);
        assertThat(claim("sobel").fault()).isEmpty();
    }

    @Test
    public void anUpsetSinceTheLastRoundIsFoundWhenAResultIsDue() throws Exception {
        DeviceAdapter.Claim claim = claim("sobel");
        driver.flaw = "bad frame";

        assertThat(claim.fault()).isPresent();
        assertThat(driver.flaw).isNull();
    }

    @Test
    public void anUpsetOfAnIdleDeviceCostsTheNextClaimNothing() throws Exception {
        claim("sobel");
        driver.flaw = "bad frame";

        assertThat(claim("sobel").fault()).isEmpty();
        assertThat(device().upsets()).isEqualTo(1);
    }

    @Test
    public void oneThatAScrubDoesNotMendRestsAndThenGetsAnotherChance() throws Exception {
        claim("sobel");
        driver.flaw = "stuck bit";
        driver.isPermanent = true;
        bay.makeRound();

        assertThat(device().fault()).contains("stuck bit");
        assertThatThrownBy(() -> claim("sobel")).hasMessageContaining("stuck bit");

        nowNanos += Fabric.REST.toNanos();
        bay.makeRound();
        assertThat(device().works()).isTrue();
        assertThat(device().loaded()).isNull();
    }

    @Test
    public void devicesAndTheirClaimsGoWithTheHardwareAndWithTheDriver() throws Exception {
        DeviceAdapter.Claim first = claim("sobel");
        driver.names = List.of();
        bay.makeRound();

        assertThat(bay.devices()).isEmpty();
        assertThat(first.fault()).hasValue("it has gone");

        driver.names = List.of("a");
        bay.makeRound();
        DeviceAdapter.Claim second = claim("sobel");
        bay.close();

        assertThat(bay.devices()).isEmpty();
        assertThat(second.fault()).hasValue("its driver was removed");
    }

    @Test
    public void aDriverThatHangsHasItsDevicesTakenOutOfUse() {
        nowNanos += Bay.SILENCE.toNanos();

        assertThat(device().fault()).isEqualTo("its driver does not answer");
    }

    private Device device() {
        return bay.devices().get(0);
    }

    /** The file is gone afterwards, as an attempt's is. */
    private DeviceAdapter.Claim claim(String design) throws IOException, InterruptedException {
        Path file = Files.writeString(temporary.newFolder().toPath().resolve("design.bin"), design);
        DeviceAdapter.Claim claim =
                bay.find("fake:a")
                        .orElseThrow()
                        .claim(
                                new DeviceAdapter.Bitstream(
                                        Digest.of(design.getBytes(UTF_8)), file));
        Files.delete(file);
        return claim;
    }

    private final class FakeDriver implements FpgaDriver {
        final List<String> loads = new ArrayList<>();
        List<String> names = List.of("a");
        String flaw;
        boolean isPermanent;

        @Override
        public List<Board> devices() {
            return names.stream().map(name -> new Board(name, "/dev/" + name, null)).toList();
        }

        @Override
        public void load(String device, Path bitstream) throws IOException {
            loads.add(Files.readString(bitstream));
            nowNanos += Duration.ofSeconds(3).toNanos();
            flaw = isPermanent ? flaw : null;
        }

        @Override
        public Optional<String> check(String device) {
            return Optional.ofNullable(flaw);
        }
    }
}
