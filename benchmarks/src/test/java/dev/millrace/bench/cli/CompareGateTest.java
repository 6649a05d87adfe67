package dev.millrace.bench.cli;

import static dev.millrace.bench.result.JmhJson.batched;
import static dev.millrace.bench.result.JmhJson.result;
import static dev.millrace.bench.result.JmhJson.secondary;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.bench.contender.Role;
import dev.millrace.bench.result.JmhJson;
import dev.millrace.bench.run.Catalogue;
import dev.millrace.bench.run.ContenderInfo;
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
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A gate never passes what it could not judge. Each input also has a row that would pass. */
class CompareGateTest {
  private static final String TIMED = "roundTrip.single";

  @TempDir private Path folder;

  @ParameterizedTest
  @CsvSource({
    "ops/s, 0, 0",
    "ns/op, 0, 0",
    "ops/s, NaN, NaN",
    "ops/s, Infinity, Infinity",
    "ns/op, Infinity, Infinity",
    "ns/op, -Infinity, -Infinity",
    "ns/op, -5, -5.0",
    "ops/s, 1e-310, 1.0E-310"
  })
  void aScoreThatIsNoPositiveNumberIsNamedOnEitherSide(String unit, double bad, String spelt)
      throws IOException {
    Path good = file("good", result("a", unit, 5, 5));
    Path broken = file("broken", result("a", unit, bad, bad));

    assertThat(Cli.run("compare", good, broken).exitedWith(3).out())
        .contains("Not judged: a (", "in new, its score is " + spelt, "not a pass")
        .doesNotContain("Only in");
    assertThat(Cli.run("compare", broken, good).exitedWith(3).out())
        .contains("in old, its score is " + spelt);
    assertThat(Cli.run("compare", broken, broken).exitedWith(3).out())
        .contains("on both sides, its score is " + spelt);
    Cli.run("compare", file("without"), broken).exitedWith(3);
  }

  @Test
  void theOtherForksCanShowARegressionButNotRuleOneOut() throws IOException {
    Path before = file("old", result("a", "ops/s", 500, 500, 500));

    assertThat(
            Cli.run("compare", before, file("same", result("a", "ops/s", 500, 0, 500)))
                .exitedWith(3)
                .lines())
        .contains(
            "a (thrpt) 500 ops/s 500 ops/s 3, 2 1.00x 1.00 - 1.00 no verdict (see below)",
            "Not judged: a (thrpt): in new, its score is 0 in 1 of 3 forks");
    Cli.run("compare", before, file("slow", result("a", "ops/s", 50, 0, 50))).exitedWith(1);
  }

  @Test
  void anOverallScoreOfNaNIsNotOutweighedByItsForks() throws IOException {
    ObjectNode broken = result("a", "ns/op", 5, 5);
    Path before = file("old", broken);
    broken.withObjectProperty("primaryMetric").put("score", "NaN");

    assertThat(Cli.run("compare", before, file("new", broken)).exitedWith(3).out())
        .contains("its score is NaN");
  }

  @Test
  void aRegressionOutranksARowThatWasNotJudged() throws IOException {
    Path before = file("old", result("a", "ns/op", 1, 1), result("b", "ns/op", 1, 1));
    Path after = file("new", result("a", "ns/op", 0, 0), result("b", "ns/op", 2, 2));

    assertThat(Cli.run("compare", before, after).exitedWith(1).out())
        .contains("REGRESSION", "Not judged: a");
  }

  @Test
  void aVanishedRowFailsUnlessItIsAllowed() throws IOException {
    Path all = file("all", result("a", "ns/op", 1, 1));
    Path fewer = file("fewer");

    assertThat(Cli.run("compare", all, fewer).exitedWith(1).out())
        .contains("Only in old: a", "New lacks 1 of old's rows");
    Cli.run("compare", all, fewer, "--require-all").exitedWith(1);
    assertThat(Cli.run("compare", all, fewer, "--allow-missing").exitedWith(0).out())
        .contains("Only in old: a");
    Cli.run("compare", fewer, all).exitedWith(0);
    Cli.run("compare", all, fewer, "--allow-missing", "--require-all").wasRefused("cannot go with");
  }

  @Test
  void allowingMissingRowsAllowsNothingElse() throws IOException {
    Path before = file("old", result("a", "ns/op", 1, 1), result("b", "ns/op", 1, 1));

    Cli.run("compare", before, file("zero", result("a", "ns/op", 0, 0)), "--allow-missing")
        .exitedWith(3);
    Cli.run("compare", before, file("slow", result("a", "ns/op", 2, 2)), "--allow-missing")
        .exitedWith(1);
  }

  @ParameterizedTest
  @CsvSource({
    // Over twice as slow, but too noisy to prove it.
    "120, 260, 410, 3",
    // Two forks of three have lost two fifths.
    "350, 360, 610, 3",
    // It seems a little slower, and the forks say nothing.
    "170, 510, 1530, 3",
    // As noisy, but with no sign of a loss.
    "200, 600, 1800, 0",
    // Noisy, but surely no loss.
    "6000, 12000, 24000, 0",
    // Ordinary noise.
    "520, 570, 640, 0"
  })
  void noiseCannotHideALargeLoss(double first, double second, double third, int code)
      throws IOException {
    Path before = file("old", result("a", "ops/s", 594, 600, 606));
    Path after = file("new", result("a", "ops/s", first, second, third));

    String out = Cli.run("compare", before, after).exitedWith(code).out();

    assertThat(out.contains("MAY BE A LARGE LOSS")).isEqualTo(code == 3);
    assertThat(out.contains("cannot be ruled out in 1 row, so this is not a pass"))
        .isEqualTo(code == 3);
  }

  @Test
  void aNoisyBaseCannotHideOneEither() throws IOException {
    Path before = file("old", result("a", "ops/s", 500, 1_400, 2_300));

    Cli.run("compare", before, file("new", result("a", "ops/s", 594, 600, 606))).exitedWith(3);
  }

  @Test
  void aLossWithinTheThresholdIsNotInDoubt() throws IOException {
    Path before = file("old", result("a", "ops/s", 594, 600, 606));
    Path after = file("new", result("a", "ops/s", 120, 260, 410));

    Cli.run("compare", before, after, "--threshold", "200").exitedWith(0);
  }

  @ParameterizedTest
  @CsvSource({
    "timers.memory, millrace-scheduler, 240, 4800000, heap",
    "idle.after-burst, millrace, 15000, 250000000, CPU"
  })
  void aCaseThatHasOnlyACostIsJudgedOnIt(
      String id, String pool, String cost, String large, String figure) throws IOException {
    Path before = run("old", id, pool, 100).path();
    Path after = run("new", id, pool, 100).path();
    String fork = id + "_" + pool + ".json";

    edit(before.resolve("round-1").resolve(fork), cost, "0");
    Cli.run("compare", before, after).exitedWith(0);

    edit(after.resolve("round-1").resolve(fork), cost, large);
    edit(after.resolve("round-2").resolve(fork), cost, large);
    assertThat(Cli.run("compare", before, after).exitedWith(1).out())
        .containsPattern(pool + " " + figure + " .* REGRESSION");
  }

  @Test
  void aServiceIsJudgedOnEachPhase() throws IOException {
    Path before = run("old", "service.overload", "millrace-deadline", 1e6).path();
    Path after = run("new", "service.overload", "millrace-deadline", 1e6).path();
    Cli.run("compare", before, after).exitedWith(0);

    for (String round : List.of("round-1", "round-2")) {
      edit(
          after.resolve(round + "/service.overload_millrace-deadline.timeline.json"), "500.0", "0");
    }

    assertThat(Cli.run("compare", before, after).exitedWith(1).out())
        .containsPattern("millrace-deadline first .* same")
        .containsPattern("millrace-deadline second .* REGRESSION");
  }

  @Test
  void aCaseWhoseClassWasRenamedIsStillTheSameCase() throws IOException {
    Path renamed = run("renamed").path();
    for (String round : List.of("round-1", "round-2")) {
      edit(renamed.resolve(round + "/" + TIMED + "_millrace.json"), "workload.RoundTrip", "Moved");
    }

    assertThat(Cli.run("compare", renamed, run("new").path()).exitedWith(0).out())
        .containsPattern(TIMED + " millrace .* same");
  }

  @Test
  void runAgainstDoesNotPassACaseThatOnlyTheOtherBuildHas() throws IOException {
    List<Side> sides =
        List.of(side("new", run("own", TIMED, "millrace", 100)), side("old", run("own/against")));

    assertThat(exitCodeOf(sides, /* allowMissing= */ false)).isEqualTo(1);
    assertThat(exitCodeOf(sides, /* allowMissing= */ true)).isZero();
    Cli.run("run", "--allow-missing").wasRefused("needs --against");
  }

  @Test
  void runAgainstEntersAPoolThatOnlyTheOtherBuildHas() {
    Catalogue own = Runs.catalogue(17, 2);
    ContenderInfo lost = new ContenderInfo("millrace-lost", "", Role.SUBJECT, "", List.of(), 17);
    Catalogue other =
        new Catalogue(own.machine(), 17, own.heapBytes(), own.build(), own.cases(), List.of(lost));

    assertThat(new PlanOptions().selection(other, /* against= */ true).contenders())
        .containsExactly("millrace-lost");
  }

  @Test
  void runAgainstDoesNotPassALargeLossThatNoiseHides() throws IOException {
    RunFolder own = Runs.fill(begin("own"), fork -> fork.round() == 1 ? 150 : 400);
    List<Side> sides = List.of(side("new", own), side("old", run("own/against")));

    assertThat(exitCodeOf(sides, /* allowMissing= */ false)).isEqualTo(3);
  }

  @Test
  void nothingInCommonIsNoPass() throws IOException {
    Path other = JmhJson.write(folder.resolve("other.json"), result("b", "ns/op", 1, 1));

    assertThat(Cli.run("compare", file("old"), other, "--allow-missing").exitedWith(3).out())
        .contains("no row in common");
    Cli.run("compare", file("old"), other).exitedWith(1);
  }

  @Test
  void oneRowWithASingleForkIsNoPass() throws IOException {
    Path before = file("old", result("a", "ns/op", 1, 1));

    assertThat(Cli.run("compare", before, file("new", result("a", "ns/op", 9))).exitedWith(3).out())
        .contains("no verdict (one fork)", "not a pass");
  }

  @Test
  void aChangedModeOrThreadCountIsNotAVanishedRow() throws IOException {
    Path before = file("old", result("a", "ns/op", 1, 1));
    Path mode = file("mode", result("a", "ops/s", 1, 1));
    Path threads = file("threads", result("a", "ns/op", 1, 1).put("threads", 4));

    assertThat(Cli.run("compare", before, mode).exitedWith(3).lines())
        .contains("Not judged: a (avgt): the mode changed from avgt to thrpt");
    assertThat(Cli.run("compare", before, threads).exitedWith(3).lines())
        .contains("Not judged: a (avgt): the number of threads changed from 1 to 4");
  }

  @Test
  void everyReasonIsGivenAtOnce() throws IOException {
    Path before = file("old", result("a", "ns/op", 1, 1));

    assertThat(Cli.run("compare", before, file("new", result("a", "ops/s", 0, 0))).lines())
        .contains(
            "Not judged: a (avgt): in new, its score is 0; the mode changed from avgt to thrpt");
  }

  @Test
  void oneOfTwoModesCanVanish() throws IOException {
    Path both = file("old", result("a", "ns/op", 1, 1), result("a", "ops/s", 1, 1));

    assertThat(
            Cli.run("compare", both, file("new", result("a", "ops/s", 1, 1))).exitedWith(1).lines())
        .contains("Only in old: a (avgt)");
  }

  @ParameterizedTest
  @CsvSource({"thrpt, ops/s, 50, 500 ops/s", "avgt, ns/op, 5000, 500 ns"})
  void aCountedBatchIsConvertedToOneCall(String mode, String unit, double score, String figure)
      throws IOException {
    Path before = file("old", result("a", unit, 500, 500));
    Path after = file("new", batched(result("a", unit, score, score), mode, 10));

    assertThat(Cli.run("compare", before, after).exitedWith(0).lines())
        .contains("a (%s) %s %s 2, 2 1.00x 1.00 - 1.00 same".formatted(mode, figure, figure))
        .anyMatch(line -> line.contains("in new, JMH scored batches of 10 calls"));
  }

  @Test
  void aSmallerBatchCannotHideARegression() throws IOException {
    Path before = file("old", batched(result("a", "ops/s", 50, 50), "thrpt", 10));

    Cli.run("compare", before, file("new", result("a", "ops/s", 50, 50))).exitedWith(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ss", "sample"})
  void timedBatchesAreComparedOnlyAtTheSameSize(String mode) throws IOException {
    Path one = file("one", batched(result("a", "ns/op", 5, 5), mode, 1));
    Path ten = file("ten", batched(result("a", "ns/op", 50, 50), mode, 10));

    assertThat(Cli.run("compare", one, ten).exitedWith(3).out())
        .contains("the batch size changed from 1 to 10")
        .doesNotContain("REGRESSION");
    assertThat(Cli.run("compare", ten, ten).exitedWith(0).lines())
        .contains("a (" + mode + ") batches of 10 50.0 ns 50.0 ns 2, 2 1.00x 1.00 - 1.00 same");
  }

  @Test
  void aRunWithoutForksSaysSoAndClaimsNoFlags() throws IOException {
    ObjectNode unforked = result("a", "ns/op", 5).put("forks", 0);
    unforked.putArray("jvmArgs").add("-Xmx1g");
    ObjectNode forked = result("a", "ns/op", 5, 5);
    forked.putArray("jvmArgs").add("-Xmx1g");

    Cli cli = Cli.run("compare", file("old", forked), file("new", unforked)).exitedWith(3);

    assertThat(cli.out()).contains("2, -", "in new, it ran inside JMH's own JVM (-f 0)");
    assertThat(cli.err()).contains("JVM flags: old -Xmx1g; new unknown (-f 0)");
  }

  @Test
  void aFileWithoutRawDataSaysSo() throws IOException {
    ObjectNode stripped = result("a", "ns/op", 5, 5).put("forks", 2);
    Path before = file("old", stripped);
    stripped.withObjectProperty("primaryMetric").remove("rawData");

    assertThat(Cli.run("compare", before, file("new", stripped)).exitedWith(3).out())
        .contains("no raw data of its forks")
        .doesNotContain("one fork");
  }

  @Test
  void aGroupsMethodsAreShownBesideItsTotal() throws IOException {
    Cli cli = Cli.run("compare", file("old", group(90, 10)), file("new", group(95, 5)));

    assertThat(cli.exitedWith(0).lines())
        .contains(
            "pipe (thrpt) 100 ops/s 100 ops/s 2, 2 1.00x 1.00 - 1.00 same",
            "pipe (thrpt): take 10.0 ops/s 5.00 ops/s 0.50x 0.50 - 0.50");
    assertThat(cli.out()).contains("do not affect the exit code").doesNotContain("p0.99", "events");
    assertThat(Cli.run("compare", file("old", group(90, 10)), file("new", group(100, 0))).lines())
        .contains("pipe (thrpt): take 10.0 ops/s no score - -");
  }

  @Test
  void aFailedForkOnEitherSideIsNotAVanishedRow() throws IOException {
    Path good = run("good").path();
    RunFolder failed = run("failed");
    Runs.fail(failed, new Failure(2, TIMED, "millrace", "hung"));

    assertThat(Cli.run("compare", good, failed.path()).exitedWith(3).lines())
        .contains("Not judged: roundTrip.single millrace: in new, a fork failed");
    assertThat(Cli.run("compare", failed.path(), good).exitedWith(3).out())
        .contains("in old, a fork failed");
    assertThat(Cli.run("compare", failed.path(), failed.path()).exitedWith(3).out())
        .contains("on both sides, a fork failed");
  }

  @Test
  void aCaseThatAStoppedRunNeverReachedIsNoPass() throws IOException {
    RunFolder stopped =
        Runs.fill(begin("stopped"), fork -> fork.plannedCase().id().equals(TIMED) ? 0 : 100);

    assertThat(Cli.run("compare", run("good").path(), stopped.path()).exitedWith(3).out())
        .contains("in new, the run ended before its first fork");
  }

  @Test
  void aForkOfARunThatScoredZeroIsNamed() throws IOException {
    Path broken = run("broken").path();
    edit(broken.resolve("round-1/" + TIMED + "_millrace.json"), "1.0E7", "0");

    Cli.run("compare", run("good").path(), broken).wasRefused("_millrace.json: its score is 0");
  }

  @Test
  void runAgainstDoesNotPassACpuFigureThatItCouldNotJudge() throws IOException {
    RunFolder own = run("own");
    List<Side> sides = List.of(side("new", own), side("old", run("own/against")));
    assertThat(exitCodeOf(sides, /* allowMissing= */ false)).isZero();

    edit(own.path().resolve("round-1/paced.1k_millrace.json"), "15000", "0");

    assertThat(exitCodeOf(sides, /* allowMissing= */ false)).isEqualTo(3);
    assertThat(Cli.run("compare", own.against().path(), own.path()).exitedWith(3).out())
        .contains("Not judged: paced.1k millrace CPU: a fork measured 0");
  }

  private static int exitCodeOf(List<Side> sides, boolean allowMissing) throws IOException {
    PrintWriter ignored = new PrintWriter(Writer.nullWriter());
    return Summary.print(sides, allowMissing, ignored, ignored);
  }

  private static Side side(String name, RunFolder folder) throws IOException {
    Target target = new TargetOptions().target();
    return new Side(name, target, folder);
  }

  private static ObjectNode group(double put, double take) {
    ObjectNode group = result("pipe", "ops/s", put + take, put + take);
    secondary(group, "put", "ops/s", put, put);
    secondary(group, "take", "ops/s", take, take);
    secondary(group, "take:p0.99", "ops/s", 1, 1);
    return secondary(group, "events", "#", 1, 1);
  }

  private static void edit(Path file, String from, String to) throws IOException {
    assertThat(file).content().contains(from);
    Files.writeString(file, Files.readString(file).replace(from, to));
  }

  private RunFolder run(String name) throws IOException {
    return Runs.fill(begin(name), fork -> 100);
  }

  private RunFolder run(String name, String id, String pool, double nanos) throws IOException {
    Selection selection = new Selection(Preset.FULL, List.of(id), List.of(pool));
    return Runs.fill(
        Runs.begin(folder.resolve(name), Runs.catalogue(17, 2), selection, 2), fork -> nanos);
  }

  private RunFolder begin(String name) throws IOException {
    Selection selection =
        new Selection(Preset.QUICK, List.of(TIMED, "paced.1k"), List.of("millrace"));
    return Runs.begin(folder.resolve(name), Runs.catalogue(17, 2), selection, 2);
  }

  private Path file(String name, ObjectNode... results) throws IOException {
    ObjectNode[] all = Arrays.copyOf(results, results.length + 1);
    all[results.length] = result("steady", "ns/op", 7, 7);
    return JmhJson.write(folder.resolve(name + ".json"), all);
  }
}
