package org.orrery.adapter.fpgamanager.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.Before;
import org.junit.Test;
import org.orrery.api.adapter.FpgaDriver;
import org.orrery.kit.FpgaDriverContract;

/** The driver on a fake sysfs tree. */
public class FpgaManagerDriverTest extends FpgaDriverContract {

    private Path manager;
    private Path firmware;
    private Path bitstream;
    private FpgaManagerDriver driver;

    @Before
    public void fakeTheKernel() throws IOException {
        Path managers = folders.newFolder("fpga_manager").toPath();
        manager =
                Files.createSymbolicLink(
                        managers.resolve("fpga0"), folders.newFolder("devices", "fpga0").toPath());
        set("name", "Xilinx Zynq FPGA Manager\n");
        set("state", "operating\n");
        set("status", "");
        set("flags", "1\n");
        set("firmware", "");
        firmware = folders.newFolder("firmware").toPath();
        bitstream = Files.writeString(folders.newFile("sar.bin").toPath(), "frames");
        driver = new FpgaManagerDriver(managers, firmware);
    }

    @Test
    public void eachManagerIsADevice() throws IOException {
        assertThat(driver.devices())
                .containsExactly(new FpgaDriver.Board("fpga0", manager.toString(), null));
        assertThat(new FpgaManagerDriver(firmware.resolve("absent"), firmware).devices()).isEmpty();
    }

    @Test
    public void aLoadNamesACopyInTheFirmwareFolderAndReplacesTheWholeConfiguration()
            throws IOException {
        driver.load("fpga0", bitstream);

        assertThat(firmware.resolve(Files.readString(manager.resolve("firmware")).strip()))
                .hasContent("frames");
        assertThat(manager.resolve("flags")).hasContent("0");
        assertThat(driver.check("fpga0")).isEmpty();
    }

    @Test
    public void aLoadThatLeavesItInAnotherStateFailsWithTheKernelsWords() throws IOException {
        set("state", "write complete error\n");
        set("status", "reconfig CRC error\nreconfig incompatible image\n");

        assertThatThrownBy(() -> driver.load("fpga0", bitstream))
                .hasMessage(
                        "sar.bin did not load: its state is 'write complete error', reconfig CRC error, reconfig incompatible image");
    }

    @Test
    public void aWriteThatTheKernelRefusesIsReported() throws IOException {
        Files.delete(manager.resolve("firmware"));
        Files.createDirectory(manager.resolve("firmware"));
        set("state", "firmware request error\n");

        assertThatThrownBy(() -> driver.load("fpga0", bitstream))
                .hasMessage("the kernel refused sar.bin: its state is 'firmware request error'");
    }

    @Test
    public void anErrorInItsStatusIsAFlawButTheLackOfAStatusIsNot() throws IOException {
        set("status", "reconfig CRC error\n");
        assertThat(driver.check("fpga0")).hasValue("reconfig CRC error");

        Files.delete(manager.resolve("status"));
        assertThat(driver.check("fpga0")).isEmpty();
    }

    @Test
    public void aStatusThatTheKernelCouldNotFetchIsNoFlaw() throws IOException {
        for (String words : List.of("firmware request error\n", "firmware error\n")) {
            set("status", words);

            driver.load("fpga0", bitstream);

            assertThat(driver.check("fpga0")).isEmpty();
        }
    }

    @Test
    public void aKernelThatCannotLoadFromSysfsIsNamed() throws IOException {
        Files.delete(manager.resolve("firmware"));

        assertThat(driver.devices().get(0).fault())
                .isEqualTo(
                        "this kernel has no "
                                + manager.resolve("firmware")
                                + " to start a load with");
    }

    private void set(String attribute, String value) throws IOException {
        Files.writeString(manager.resolve(attribute), value);
    }

    @Override
    protected FpgaDriver driver() {
        return driver;
    }

    @Override
    protected Path bitstream() {
        return bitstream;
    }
}
