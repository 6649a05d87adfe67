package dev.millrace.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.bench.contender.Contender;
import dev.millrace.bench.contender.Contenders;
import dev.millrace.bench.result.Metric;
import dev.millrace.bench.result.Results;
import dev.millrace.bench.run.Fork;
import dev.millrace.bench.run.PlannedCase;
import dev.millrace.bench.run.RunDescription;
import dev.millrace.bench.run.RunFolder;
import dev.millrace.bench.run.TurnClient;
import dev.millrace.bench.workload.Cases;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
@Tag("slow")
class PackagedJarIT {
  private static final ObjectMapper JSON = new ObjectMapper();

  @TempDir private Path elsewhere;

  @Test
  @Timeout(600)
  @Tag("integration")
  void smokeRunsEveryCaseOnEveryContenderThatCan() throws Exception {
    Cli cli = Jar.run(elsewhere, "run --preset smoke").exitedWith(0);

    assertThat(cli.out()).contains("Every benchmark ran").doesNotContain("time/op");
    assertThat(cli.err()).isEmpty();
    RunFolder folder = new RunFolder(onlyRun());
    assertThat(Reports.html(folder.path()).text()).contains("This is a smoke run");
    RunDescription run = folder.description();
    assertThat(run.cases())
        .hasSameSizeAs(
            Cases.all().stream().filter(each -> !each.id().contains("Variant.")).toList());
    for (PlannedCase plannedCase : run.cases()) {
      Contender subject = Contenders.subjectOf(plannedCase.family());
      if (subject.minimumJava() > Runtime.version().feature()) {
        assertThat(plannedCase.unable()).containsEntry(subject.id(), "needs Java 21");
        continue;
      }
      assertThat(plannedCase.contenders()).contains(subject.id());
      if (!plannedCase.id().equals("keys.leak")) { // Its baseline would run out of memory.
        assertThat(plannedCase.contenders()).contains(run.baselineOf(plannedCase));
      }
      for (String contender : plannedCase.contenders()) {
        Path file = folder.resultFile(new Fork(1, plannedCase, contender));
        JsonNode costs = JSON.readTree(file.toFile()).at("/0/secondaryMetrics");
        assertThat(costs.fieldNames()).toIterable().contains("cpuNanos", "allocatedBytes");
        assertThat(costs.at("/operations/score").asDouble()).as("%s", file).isPositive();
      }
    }
  }

  @Test
  @Timeout(300)
  @Tag("integration")
  void everyWorkloadThatTakesSubmittersAndTasksRunsWithThem() throws Exception {
    Jar.run(
            elsewhere,
            "run --rounds 1 --contenders millrace --sweep submitters=9 --sweep task=20us --workloads roundTrip,nested,blocking,overload --out both")
        .exitedWith(0);
    Jar.run(
            elsewhere,
            "run --rounds 1 --contenders millrace,jdk-linked --sweep submitters=16 --workloads submit.execute --jvm-args -XX:ActiveProcessorCount=16 --out held")
        .exitedWith(0);
    // Jetty drops its backlog, so it hangs a submitter that still drains when another stops the
    // pool.
    Jar.run(
            elsewhere,
            "run --rounds 1 --contenders jetty --sweep submitters=4 --sweep task=0 --workloads overload")
        .exitedWith(0);

    assertThat(Results.read(elsewhere.resolve("both")).rows())
        .hasSize(5)
        .allSatisfy(row -> assertThat(row.key().threads()).isEqualTo(9));
    JsonNode held =
        JSON.readTree(
            elsewhere.resolve("held/round-1/submit.execute.submitters-16_millrace.json").toFile());
    assertThat(held.at("/0/secondaryMetrics/operations/score").asLong()).isEqualTo(60 * 32_768);
  }

  @Test
  void aRunPrintsItsTableAndSavesAFolderFitToPublish() throws Exception {
    Cli cli =
        Jar.run(
                elsewhere,
                "run --rounds 1 --workloads paced.20k --contenders millrace,jdk-linked --jvm",
                Jar.JAVA_HOME)
            .exitedWith(0);

    Path run = onlyRun();
    assertThat(cli.out())
        .startsWith("Running quick: about ")
        .containsPattern("\\[2/2] \\d+m\\d\\ds left")
        .containsPattern("millrace .*\\dx .*\\(one fork\\).*p99.9")
        .contains("Machine: ", "Saved in ", run.getFileName().toString())
        .doesNotContain("WARNING", "\033");
    assertThat(cli.out()).containsPattern("Report: .*index.html");
    assertThat(Reports.html(run).getElementById("paced.20k").select("svg")).hasSize(2);
    JsonNode description = JSON.readTree(run.resolve("run.json").toFile());
    assertThat(description.get("formatVersion").asInt()).isEqualTo(1);
    assertThat(description.at("/machine/cores").asInt()).isPositive();
    assertThat(description.at("/build/libraries/jetty").asText()).matches("[\\d.]+");
    JsonNode result = JSON.readTree(run.resolve("round-1/paced.20k_millrace.json").toFile()).get(0);
    assertThat(result.get("forks").asInt()).isEqualTo(1);
    assertThat(result.get("jvmArgs")).isEqualTo(description.get("jvmFlags"));
    assertThat(Results.read(run).rows())
        .hasSize(2)
        .allSatisfy(row -> assertThat(row.samples()).containsKeys(Metric.CPU, Metric.BYTES));
    assertThat(FileUtils.listFiles(run.toFile(), null, true))
        .allSatisfy(
            file ->
                assertThat(file)
                    .content()
                    .doesNotContain(Jar.JAVA_HOME, elsewhere.toString(), Jar.PATH));
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "destroy() runs no shutdown hook there")
  @Tag("integration")
  void aStoppedRunLeavesNoJvmAndCanBeResumed() throws Exception {
    Jar jar =
        Jar.start(elsewhere, "run --rounds 4 --workloads idle --contenders millrace --out run");
    List<ProcessHandle> children = jar.awaitFork("[2/4]");

    jar.process().destroy();

    assertThat(jar.await().err()).contains("--resume").doesNotContain("FAILED", "Exception");
    Jar.awaitGone(children);
    Path run = elsewhere.resolve("run");
    Path first = run.resolve("round-1/idle.after-burst_millrace.json");
    String kept = Files.readString(first);
    assertThat(Results.read(run).rows()).hasSize(1);

    assertThat(Jar.run(elsewhere, "run --resume run").exitedWith(0).out())
        .contains("round 4:")
        .doesNotContain("round 1:");
    assertThat(first).hasContent(kept);
    assertThat(Results.read(run).rows().get(0).sample(Metric.CPU).orElseThrow().forks()).hasSize(4);
  }

  @Test
  @Tag("integration")
  void noArgumentsRunsQuickAndEvenKillingItLeavesNoJvm() throws Exception {
    Jar jar = Jar.start(elsewhere, "");
    List<ProcessHandle> children = jar.awaitFork("[2/");

    jar.process().destroyForcibly();

    assertThat(jar.await().out()).contains("Running quick", "and more until 3% precision");
    Jar.awaitGone(children);
    assertThat(new RunFolder(onlyRun()).description().failures()).isEmpty();
  }

  @Test
  @Tag("integration")
  void againstInterleavesTwoBuildsAndJudgesEachCase() throws Exception {
    Path other = Files.copy(Path.of(Jar.PATH), elsewhere.resolve("other.jar"));

    Cli cli =
        Jar.run(elsewhere, "run --workloads shutdown.now --rounds 1 --out run --against", other);

    assertThat(cli.exitedWith(3).out())
        .containsSubsequence("millrace (new)", "millrace (old)")
        .containsPattern("shutdown.now millrace .* 1, 1 .*\\dx");
    assertThat(Results.read(elsewhere.resolve("run/against")).rows()).hasSize(1);
    Jar.run(elsewhere, "run --resume run").wasRefused("begun with --against");
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "destroy() runs no shutdown hook there")
  @Tag("integration")
  void aRunThatIsStoppedWhileForksWaitForTheirTurnsKeepsTheFinishedOnes() throws Exception {
    Jar jar =
        Jar.start(
            elsewhere,
            "run --workloads shutdown.now --contenders millrace,jdk-linked --precision 0.001 --budget 12s --out run");
    List<ProcessHandle> children = jar.awaitFork("[4/");

    jar.process().destroy();

    assertThat(jar.await().err()).contains("--resume").doesNotContain("FAILED", "Exception");
    Jar.awaitGone(children);
    Path first = elsewhere.resolve("run/round-1/shutdown.now_millrace.json");
    String kept = Files.readString(first);
    assertThat(Jar.run(elsewhere, "run --resume run").exitedWith(0).out())
        .doesNotContain("round 1:")
        .contains("0 of 1 ratios reached a precision of 0.001%", "shutdown.now: millrace ");
    assertThat(first).hasContent(kept);
  }

  @Test
  void aBuildThatCannotTakeTurnsIsRefusedBeforeAnythingRuns() throws Exception {
    Path other = Files.copy(Path.of(Jar.PATH), elsewhere.resolve("other.jar"));
    try (FileSystem zip = FileSystems.newFileSystem(other)) {
      Files.delete(zip.getPath(TurnClient.class.getName().replace('.', '/') + ".class"));
    }

    Jar.run(elsewhere, "run --out run --against", other).wasRefused("other.jar: too old");

    assertThat(elsewhere.resolve("run")).doesNotExist();
  }

  @Test
  void jmhTakesItsOwnOptions() throws Exception {
    assertThat(Jar.run(elsewhere, "jmh -l Shutdown -p contender=jboss").exitedWith(0).out())
        .contains("workload.Shutdown.drain")
        .doesNotContain("workload.Submit");
    assertThat(Jar.run(elsewhere, "jmh -h").exitedWith(0).out()).contains("-jvmArgsAppend");
  }

  private Path onlyRun() throws IOException {
    try (Stream<Path> listing = Files.list(elsewhere.resolve("runs"))) {
      List<Path> runs = listing.toList();
      assertThat(runs).hasSize(1);
      return runs.get(0);
    }
  }
}
