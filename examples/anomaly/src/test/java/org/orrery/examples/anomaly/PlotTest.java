package org.orrery.examples.anomaly;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.Test;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

public class PlotTest {
    @Test
    public void aFileNameStaysText() throws Exception {
        Document svg = plot("<script>&amp;'%s\u0001]]>.csv", row -> row);
        assertThat(svg.getElementsByTagName("script").getLength()).isZero();
        assertThat(svg.getElementsByTagName("text").item(0).getTextContent())
                .isEqualTo("<script>&amp;'%s?]]>.csv");
    }

    @Test
    public void labelsTheAxisWithRoundNumbers() throws Exception {
        assertThat(
                        plot("a.csv", row -> row % 2 == 0 ? -0.013 : 0.07)
                                .getDocumentElement()
                                .getTextContent())
                .contains("\n0\n", "\n0.02\n", "\n0.04\n", "\n0.06\n")
                .doesNotContain("0.08", "-0.02");
    }

    private static Document plot(String name, IntToDoubleFunction valueOfRow) throws Exception {
        List<Reading> readings =
                IntStream.range(0, 100)
                        .mapToObj(
                                row ->
                                        new Reading(
                                                new Time(row, Integer.toString(row)),
                                                valueOfRow.applyAsDouble(row)))
                        .toList();
        String svg = new Plot(name, new Series(readings, 0), new double[100], List.of()).svg();
        return DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(svg)));
    }
}
