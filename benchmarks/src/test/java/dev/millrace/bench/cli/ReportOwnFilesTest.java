package dev.millrace.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.bench.result.JmhJson;
import dev.millrace.bench.run.Preset;
import dev.millrace.bench.run.Runs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A report deletes and replaces only files that a report wrote. */
class ReportOwnFilesTest {
  @TempDir private Path folder;
  private Path out;
  private Path charts;
  private Path run;
  private Path file;

  @BeforeEach
  void writeInputs() throws IOException {
    out = folder.resolve("report");
    charts = Files.createDirectories(out.resolve("charts"));
    run =
        Runs.fill(Runs.begin(folder.resolve("run"), Preset.QUICK, 2, "roundTrip.single"), fork -> 9)
            .path();
    file = JmhJson.write(folder.resolve("in.json"), JmhJson.result("a.b", "ns/op", 1));
  }

  @Test
  void filesThatAreOnlyNamedLikeChartsStay() throws IOException {
    List<String> names = List.of("headline-1.svg", "headline-2024.svg", "chart-0123456789ab.svg");
    for (String name : names) {
      Files.writeString(charts.resolve(name), "<svg>mine</svg>");
    }
    Path inner = Files.createDirectory(charts.resolve("headline-3.svg"));

    report(file).exitedWith(0);
    report(file).exitedWith(0);

    assertThat(names)
        .allSatisfy(name -> assertThat(charts.resolve(name)).hasContent("<svg>mine</svg>"));
    assertThat(inner).isDirectory();
  }

  @ParameterizedTest
  @ValueSource(strings = {"nothing", "index.html", "README.md"})
  void staleChartsGoEvenIfOnePageWasDeleted(String deleted) throws IOException {
    report(run).exitedWith(0);
    assertThat(charts.resolve("headline-1.svg")).exists();
    Files.deleteIfExists(out.resolve(deleted));

    report(file).exitedWith(0);

    assertThat(Reports.files(charts).values()).singleElement().asString().contains(">b<");
  }

  @Test
  void aChartIsRecognisedByTheHashInItsName() throws IOException {
    Path stale = Files.writeString(charts.resolve("chart-628c313c9775.svg"), "<svg/>\r\n");

    report(file).exitedWith(0);

    assertThat(stale).doesNotExist();
  }

  @Test
  void aCopyAndAnEditedChartStay() throws IOException {
    report(run).exitedWith(0);
    Path headline = charts.resolve("headline-1.svg");
    Path copy = Files.copy(headline, charts.resolve("headline-7.svg"));
    Files.writeString(headline, Files.readString(headline).replace("black", "red"));

    report(file).exitedWith(0);

    assertThat(copy).exists();
    assertThat(headline).content().contains("red");
  }

  @Test
  void somebodysFileInAChartsPlaceStopsTheReportBeforeItWrites() throws IOException {
    Files.writeString(charts.resolve("headline-1.svg"), "mine");

    report(run).wasRefused("headline-1.svg: not from an earlier report");

    assertThat(Reports.files(out)).isEqualTo(Map.of("charts/headline-1.svg", "mine"));
  }

  @Test
  void theSameReportCanBeWrittenAgainAfterBothPagesWereDeleted() throws IOException {
    report(run).exitedWith(0);
    Map<String, String> first = Reports.files(out);
    Files.delete(out.resolve("index.html"));
    Files.delete(out.resolve("README.md"));

    report(run).exitedWith(0);

    assertThat(Reports.files(out)).isEqualTo(first);
  }

  private Cli report(Path input) {
    return Cli.run("report", input, "--out", out);
  }
}
