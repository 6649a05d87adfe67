package dev.millrace.bench.cli;

import static dev.millrace.bench.result.JmhJson.result;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.bench.result.JmhJson;
import dev.millrace.bench.run.Preset;
import dev.millrace.bench.run.Runs;
import dev.millrace.bench.run.Selection;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompareCommandTest {
  @TempDir private Path folder;

  @Test
  void moreTimeIsWorseAndMoreThroughputIsBetterWhateverTheUnits() throws IOException {
    Path before = file("old", result("time", "us/op", 1, 1), result("rate", "ops/s", 1_000, 1_000));
    Path after = file("new", result("time", "ns/op", 2_000, 2_000), result("rate", "ops/ms", 2, 2));

    assertThat(Cli.run("compare", before, after).exitedWith(1).lines())
        .contains(
            "time (avgt) 1.00 us 2.00 us 2, 2 0.50x 0.50 - 0.50 slower: REGRESSION",
            "rate (thrpt) 1.00k ops/s 2.00k ops/s 2, 2 2.00x 2.00 - 2.00 faster");
  }

  @Test
  void theThresholdDecidesWhatIsARegression() throws IOException {
    Path before = file("old", result("a", "ns/op", 100, 101, 102));
    Path after = file("new", result("a", "ns/op", 110, 111, 112));

    Cli.run("compare", before, after).exitedWith(1);
    Cli.run("compare", before, after, "--threshold", "9.5").exitedWith(1);
    assertThat(Cli.run("compare", before, after, "--threshold", "15%").exitedWith(0).out())
        .contains("slower", "past 15%: 0 of 1");
    Cli.run("compare", after, before).exitedWith(0);
  }

  @Test
  void oneForkGivesARatioAndNoVerdict() throws IOException {
    Cli cli =
        Cli.run(
            "compare", file("old", result("a", "s/op", 1, 1)), file("new", result("a", "s/op", 9)));

    assertThat(cli.exitedWith(3).out()).contains("0.11x", "no verdict (one fork)", "No verdict");
  }

  @Test
  void rowsThatOnlyOneSideHasAreListedAsText() throws IOException {
    Path before = file("old", JmhJson.with(result("a", "s/op", 1, 1), "size", "1"));
    Path after = file("new", JmhJson.with(result("a", "s/op", 1, 1), "size", "\033[2J\n2"));

    assertThat(Cli.run("compare", before, after, "--allow-missing").exitedWith(3).lines())
        .contains("Only in old: a (avgt) size=1", "Only in new: a (avgt) size= [2J 2");
  }

  @Test
  void runFoldersAreComparedByCaseAndWarnOfAnotherMachine() throws IOException {
    Selection paced = new Selection(Preset.QUICK, List.of("paced.1k", "idle"), List.of("millrace"));
    Runs.fill(Runs.begin(folder.resolve("old"), Runs.catalogue(17, 2), paced, 2), fork -> 100);
    Runs.fill(Runs.begin(folder.resolve("new"), Runs.catalogue(17, 8), paced, 2), fork -> 50);

    Cli cli = Cli.run("compare", folder.resolve("old"), folder.resolve("new")).exitedWith(0);

    assertThat(cli.lines())
        .contains(
            "paced.1k millrace p50 100 ns 50.0 ns 2, 2 2.00x 2.00 - 2.00 faster",
            "paced.1k millrace p99 1.00 us 500 ns 2, 2 2.00x 2.00 - 2.00 faster",
            "paced.1k millrace CPU 1.50 us 1.50 us 2, 2 1.00x 1.00 - 1.00 same",
            "idle.after-burst millrace CPU 1.50 us 1.50 us 2, 2 1.00x 1.00 - 1.00 same");
    assertThat(cli.err()).hasLineCount(1).contains("The machines differ", "2 cores", "8 cores");
    assertThat(Cli.run("compare", folder.resolve("old"), folder.resolve("old")).exitedWith(0).err())
        .isEmpty();
  }

  @Test
  void aSmokeRunHasNothingToCompare() throws IOException {
    Runs.fill(Runs.begin(folder, Preset.SMOKE, 1, "idle"), fork -> 1);

    Cli.run("compare", folder, folder).wasRefused("a smoke run has no figures");
  }

  private Path file(String name, ObjectNode... results) throws IOException {
    return JmhJson.write(folder.resolve(name + ".json"), results);
  }
}
