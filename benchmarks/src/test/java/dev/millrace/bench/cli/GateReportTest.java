package dev.millrace.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.bench.run.Failure;
import dev.millrace.bench.run.Preset;
import dev.millrace.bench.run.RunFolder;
import dev.millrace.bench.run.Runs;
import dev.millrace.bench.run.Selection;
import dev.millrace.bench.run.Side;
import dev.millrace.bench.run.Target;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GateReportTest {
  @TempDir private Path folder;

  @Test
  void itLeadsWithTheRegressionAndSaysHowToGetTheOtherBuild() throws IOException {
    side("run", 200, "millrace");
    side("run/against", 100, "millrace");

    for (Document page : reports(/* allowMissing= */ false, 1)) {
      assertThat(page.selectFirst("h2").text()).isEqualTo("Failed: 1 regression");
      assertThat(Reports.rows(page.selectFirst("tbody")))
          .singleElement()
          .asString()
          .startsWith("Shutdown at once: Millrace shutdown.now millrace | 0.50×")
          .endsWith("slower: REGRESSION | 100 ns | 200 ns | 2, 2");
      assertThat(page.select("pre").text())
          .contains("git -C ../millrace-old checkout --detach 0123456789abcdef")
          .endsWith("--contenders millrace --against old.jar");
    }
  }

  @Test
  void itRemembersThatRowsWereAllowedToBeMissing() throws IOException {
    side("run", 100, "millrace");
    side("run/against", 100, "millrace", "jdk-array");

    for (Document page : reports(/* allowMissing= */ true, 0)) {
      assertThat(page.selectFirst("h2").text()).isEqualTo("Passed: no regression");
      assertThat(page.selectFirst("li").text()).endsWith("allowed: shutdown.now jdk-array");
      assertThat(page.select("pre").last().text())
          .doesNotContain("--contenders")
          .endsWith("--against old.jar --allow-missing");
    }
  }

  @Test
  void aFailedForkFailsTheReportAsItDidTheRun() throws IOException {
    Runs.fail(side("run", 100, "millrace"), new Failure(2, "shutdown.now", "millrace", "hung"));
    side("run/against", 100, "millrace");

    for (Document page : reports(/* allowMissing= */ false, 1)) {
      assertThat(page.selectFirst("h2").text()).isEqualTo("Failed: a fork gave no result");
    }
  }

  @Test
  void anotherRunInTheSamePlaceIsNoSide() throws IOException {
    side("run", 200, "millrace");
    Runs.begin(folder.resolve("run/against"), Preset.QUICK, 2, "shutdown.now");

    Cli.run("report", folder.resolve("run"), "--out", folder).exitedWith(0);

    assertThat(Reports.html(folder).text()).doesNotContain("Failed", "Passed", "--against");
  }

  /** Returns the run's own report, and later ones on its folder, its archive and its raw copy. */
  private List<Document> reports(boolean allowMissing, int code) throws IOException {
    RunFolder own = new RunFolder(folder.resolve("run"));
    Target target = new TargetOptions().target();
    List<Side> sides =
        List.of(new Side("new", target, own), new Side("old", target, own.against()));
    PrintWriter ignored = new PrintWriter(Writer.nullWriter());
    assertThat(Summary.print(sides, allowMissing, ignored, ignored)).isEqualTo(code);
    Cli.run("archive", own.path()).exitedWith(0);
    Document later = report("run", "later");
    String copy = later.selectFirst("a[href$=run.json]").attr("href").replace("run.json", "");
    return List.of(
        Reports.html(own.path()),
        Reports.markdown(own.path()),
        later,
        report("run.zip", "zipped"),
        report("later/" + copy, "copied"));
  }

  private Document report(String input, String out) throws IOException {
    Cli.run("report", folder.resolve(input), "--out", folder.resolve(out)).exitedWith(0);
    return Reports.html(folder.resolve(out));
  }

  private RunFolder side(String name, double nanos, String... pools) throws IOException {
    Selection selection = new Selection(Preset.QUICK, List.of("shutdown.now"), List.of(pools));
    return Runs.fill(Runs.beginPaired(folder.resolve(name), selection, 2, null), fork -> nanos);
  }
}
