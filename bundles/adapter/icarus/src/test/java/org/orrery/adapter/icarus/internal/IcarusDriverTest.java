package org.orrery.adapter.icarus.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.junit.Assume;
import org.junit.Before;
import org.junit.Test;
import org.orrery.api.adapter.FpgaDriver;
import org.orrery.kit.FpgaDriverContract;

public class IcarusDriverTest extends FpgaDriverContract {
    private static final String ADDER =
            """
        module top(input clk, input rst, input in_valid, input [7:0] in_data, output in_ready, input in_end,
                   output out_valid, output [7:0] out_data, output out_end);
          assign in_ready = 1, out_valid = in_valid, out_end = in_end, out_data = in_data + 1;
          initial $display("a word from the design");
        endmodule
        """;

    private IcarusDriver driver;

    @Before
    public void plugIn() throws IOException {
        driver = new IcarusDriver(folders.newFolder("Zoë's boards").toPath(), 1);
        String fault = driver.devices().get(0).fault();
        Assume.assumeTrue(
                "needs iverilog: " + fault, fault == null || Boolean.getBoolean("orrery.ci"));
    }

    @Test
    public void everyByteGoesThroughTheDesignAndNothingElseComesOut() throws Exception {
        load(ADDER);
        byte[] all = new byte[256];
        byte[] next = new byte[256];
        for (int value = 0; value < 256; value++) {
            all[value] = (byte) value;
            next[value] = (byte) (value + 1);
        }

        assertThat(port(all))
                .isEqualTo(
                        new Answer(0, HexFormat.of().formatHex(next), "a word from the design\n"));
        assertThat(port(new byte[0]).out()).isEmpty();
    }

    @Test
    public void anUpsetSpoilsTheOutputAndTheReadbackUntilAScrub() throws Exception {
        load(ADDER);
        assertThat(driver.check("board0")).isEmpty();

        port(new byte[0], "upset");
        assertThat(port(new byte[] {1}).out()).isEqualTo("12");
        assertThat(driver.check("board0"))
                .hasValueSatisfying(flaw -> assertThat(flaw).contains("readback"));

        load(ADDER);
        assertThat(port(new byte[] {1}).out()).isEqualTo("02");
        assertThat(driver.check("board0")).isEmpty();
    }

    @Test
    public void aMistakeInTheDesignIsNamedByItsLine() {
        assertThatThrownBy(() -> load(ADDER.replace("assign", "asign")))
                .hasMessageContaining("my design.v:3: syntax error");
        assertThatThrownBy(() -> load("module other; endmodule"))
                .hasMessageContaining("with a module 'top'");
    }

    @Test
    public void aDesignThatPutsOutUndefinedBitsFails() throws Exception {
        load(ADDER.replace("in_data + 1", "8'bx"));
        Answer answer = port(new byte[] {1});

        assertThat(answer.status()).isNotZero();
        assertThat(answer.err()).contains("undefined bits");
    }

    private void load(String design) throws IOException, InterruptedException {
        driver.load(
                "board0",
                Files.writeString(folders.newFolder().toPath().resolve("my design.v"), design));
    }

    private Answer port(byte[] in, String... words) throws IOException, InterruptedException {
        Process process =
                new ProcessBuilder(
                                Stream.concat(
                                                Stream.of(driver.devices().get(0).address()),
                                                Stream.of(words))
                                        .toList())
                        .redirectInput(Files.write(folders.newFile().toPath(), in).toFile())
                        .start();
        String out = HexFormat.of().formatHex(process.getInputStream().readAllBytes());
        String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
        return new Answer(process.waitFor(), out, err);
    }

    private record Answer(int status, String out, String err) {}

    @Override
    protected FpgaDriver driver() {
        return driver;
    }

    @Override
    protected Path bitstream() throws IOException {
        return Files.writeString(folders.newFile().toPath(), ADDER);
    }
}
