package org.orrery.commands.internal.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.orrery.commands.Commands;
import org.orrery.commands.caller.Caller;

/** In a distribution without the optional forecaster. */
public class ForecastersTest {
    @Rule public final TemporaryFolder home = new TemporaryFolder();

    @Test
    public void upSaysHowToGetItAndStartsNothing() {
        assertThat(refusal("up", "--forecaster", "bilstm")).contains("mvn -Pbilstm package");
        assertThat(home.getRoot()).isEmptyDirectory();
    }

    @Test
    public void forecastSaysHowToGetIt() throws IOException {
        Path trace = Files.writeString(home.newFile().toPath(), "a,1,10,0,10,20,30,40\n");

        assertThat(refusal("forecast", trace.toString(), "--forecaster", "bilstm"))
                .contains("mvn -Pbilstm package");
    }

    @Test
    public void upNamesTheForecastersThatThereAre() {
        assertThat(refusal("up", "--forecaster", "lstm"))
                .contains("must be linear or bilstm, not 'lstm'");
    }

    private String refusal(String... words) {
        Path folder = home.getRoot().toPath();
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        PrintStream stream = new PrintStream(text, true, UTF_8);
        Caller caller = new Caller(stream, stream, 0, folder, folder, folder.resolve("cluster"));
        assertThat(new Commands(caller).execute(List.of(words))).isEqualTo(2);
        return text.toString(UTF_8);
    }
}
