package org.orrery.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.Test;
import org.orrery.protocol.cluster.JobState;

public class PagesTest {
    @Test
    public void nothingIsServedButTheDashboardsOwnFiles() throws IOException {
        assertThat(Pages.find("app.js").orElseThrow().type()).startsWith("text/javascript");
        for (String path :
                List.of("../Chart.class", "../pages/app.js", "/app.js", "lib", "lib/", "none.js")) {
            assertThat(Pages.find(path)).as(path).isEmpty();
        }
    }

    @Test
    public void noNameCanEndTheScriptThatHoldsIt() throws IOException {
        String page =
                ReportPage.of(
                        Chart.of(
                                "</script><!-- style -->$1",
                                Chart.Kind.RUN,
                                JobState.DONE,
                                1,
                                null,
                                List.of(),
                                List.of()));

        assertThat(page)
                .contains("\"\\u003c/script>\\u003c!-- style -->$1\"")
                .doesNotContain("<!--");
    }
}
