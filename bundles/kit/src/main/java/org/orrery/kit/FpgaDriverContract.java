package org.orrery.kit;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.Test;
import org.orrery.api.adapter.FpgaDriver;

/** What the {@code fpga} adapter relies on in an {@link FpgaDriver}. */
public abstract class FpgaDriverContract extends Contract {
    /** The driver to be tested. Its first device must work. */
    protected abstract FpgaDriver driver();

    /** A bitstream that fits that device. */
    protected abstract Path bitstream() throws IOException;

    @Test
    public void itHasAName() {
        assertNamed(driver());
    }

    @Test
    public void itsDevicesHaveNamesOfTheirOwnAndKeepThem() throws IOException {
        List<FpgaDriver.Board> devices = driver().devices();
        assertFalse("it has no device", devices.isEmpty());
        assertEquals(
                devices.size(), devices.stream().map(FpgaDriver.Board::name).distinct().count());
        assertEquals(devices, driver().devices());
    }

    @Test
    public void aDeviceIsSoundOnceLoadedAndAgainOnceScrubbed() throws Exception {
        for (int load = 0; load < 2; load++) {
            Path copy =
                    Files.copy(bitstream(), folders.newFolder().toPath().resolve("it's a copy"));
            driver().load(device(), copy);
            Files.delete(copy);
            assertEquals(Optional.empty(), driver().check(device()));
        }
    }

    @Test
    public void aLoadThatFailsSaysSoAndSpoilsNoLaterOne() throws Exception {
        assertThrows(
                IOException.class,
                () -> driver().load(device(), folders.getRoot().toPath().resolve("missing")));
        driver().load(device(), bitstream());
        assertEquals(Optional.empty(), driver().check(device()));
    }

    private String device() throws IOException {
        return driver().devices().get(0).name();
    }
}
