package dev.millrace.stress;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.openjdk.jcstress.infra.Status;
import org.openjdk.jcstress.infra.collectors.DiskReadCollector;
import org.openjdk.jcstress.infra.collectors.InProcessCollector;
import org.openjdk.jcstress.infra.collectors.TestResult;
import org.openjdk.jcstress.infra.runners.TestList;

/**
 * Runs {@code jcstress.jar} and judges its saved results. Its exit code is not enough: that is 0
 * when it finds no test, and when it skips one.
 */
class JcstressIT {
  private static final Path TARGET = Path.of("target").toAbsolutePath();

  @TestFactory
  Stream<DynamicTest> everyRaceRunsAndShowsOnlyAllowedOutcomes() throws Exception {
    List<String> races = TestList.tests().stream().sorted().toList();
    assertThat(races).isNotEmpty();

    Path folder = Files.createTempDirectory(TARGET, "jcstress-");
    run(folder);
    Collection<TestResult> results = read(folder);
    return races.stream()
        .map(race -> dynamicTest(race, () -> judge(race, results, folder.resolve("log.txt"))));
  }

  private static void run(Path folder) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-jar", TARGET.resolve("jcstress.jar").toString(), "-r", "report"));
    // Naming JVM options picks one configuration out of the dozens that jcstress would try.
    command.addAll(List.of("-m quick -iters 1 -time 200 -f 1 -sc false".split(" ", -1)));
    command.addAll(List.of("-jvmArgs", "-XX:+TieredCompilation"));
    Path log = folder.resolve("log.txt");
    Process process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      assertThat(process.waitFor(10, MINUTES)).as("jcstress ended in time; see %s", log).isTrue();
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }

  private static Collection<TestResult> read(Path folder) throws Exception {
    List<Path> saved;
    try (Stream<Path> files = Files.list(folder)) {
      saved = files.filter(file -> file.toString().endsWith(".bin.gz")).toList();
    }
    assertThat(saved).as("results in %s", folder).hasSize(1);
    InProcessCollector results = new InProcessCollector();
    DiskReadCollector reader = new DiskReadCollector(saved.get(0).toString(), results);
    try {
      reader.dump();
    } finally {
      reader.close();
    }
    return results.getTestResults();
  }

  private static void judge(String race, Collection<TestResult> all, Path log) {
    List<TestResult> runs = all.stream().filter(run -> run.getName().equals(race)).toList();
    assertThat(runs).as("runs of %s; see %s", race, log).isNotEmpty();
    for (TestResult run : runs) {
      assertThat(run.status()).as("%s: %s", race, run.getMessages()).isEqualTo(Status.NORMAL);
      assertThat(run.grading().failureMessages).as(race).isEmpty();
      assertThat(run.getTotalCount()).as("samples of %s", race).isPositive();
    }
  }
}
