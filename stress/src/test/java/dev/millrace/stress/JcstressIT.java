package dev.millrace.stress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.openjdk.jcstress.Main;
import org.openjdk.jcstress.infra.Status;
import org.openjdk.jcstress.infra.collectors.DiskReadCollector;
import org.openjdk.jcstress.infra.collectors.InProcessCollector;
import org.openjdk.jcstress.infra.collectors.TestResult;
import org.openjdk.jcstress.infra.runners.TestList;

/**
 * Runs {@code jcstress.jar} and judges its saved results. Its exit code is not enough: that is 0
 * when it finds no test, and when it skips one.
 */
public class JcstressIT {
  /** The property that holds a regular expression, to run only the races whose names contain it. */
  public static final String RACES = "jcstress.races";

  /** The property that names a folder of classes to use in place of the library's. */
  public static final String PLANTED_CLASSES = "jcstress.planted";

  private static final String SELECTED = System.getProperty(RACES, "dev.millrace");
  private static final Path TARGET = Path.of("target").toAbsolutePath();

  /** One race each for shutdown, waking, retiring and publication. */
  private static final Set<String> MAIN_RACES =
      Set.of(
          "SubmitAgainstShutdownNow", "OfferAgainstSleep", "RetireAgainstOffer", "TaskPublication");

  @TestFactory
  Stream<DynamicTest> theMainRacesShowOnlyAllowedOutcomes() throws Exception {
    assertThat(TestList.tests()).filteredOn(JcstressIT::isMain).hasSameSizeAs(MAIN_RACES);
    return runAndJudge(JcstressIT::isMain);
  }

  @TestFactory
  @Tag("slow")
  Stream<DynamicTest> soDoAllTheOthers() throws Exception {
    return runAndJudge(race -> !isMain(race));
  }

  private static boolean isMain(String race) {
    return MAIN_RACES.contains(race.substring(race.lastIndexOf('.') + 1));
  }

  private static Stream<DynamicTest> runAndJudge(Predicate<String> part) throws Exception {
    List<String> selected =
        TestList.tests().stream().filter(Pattern.compile(SELECTED).asPredicate()).sorted().toList();
    assertThat(selected).isNotEmpty();
    List<String> races = selected.stream().filter(part).toList();
    if (races.isEmpty()) {
      return Stream.empty();
    }

    Path folder = Files.createTempDirectory(TARGET, "jcstress-");
    run(races, folder);
    Collection<TestResult> results = read(folder);
    return races.stream()
        .map(race -> dynamicTest(race, () -> judge(race, results, folder.resolve("log.txt"))));
  }

  private static void run(List<String> races, Path folder)
      throws IOException, InterruptedException {
    String classPath = TARGET.resolve("jcstress.jar").toString();
    String planted = System.getProperty(PLANTED_CLASSES);
    List<String> arguments = new ArrayList<>();
    arguments.addAll(
        List.of("-cp", planted == null ? classPath : planted + File.pathSeparator + classPath));
    arguments.addAll(
        List.of(Main.class.getName(), "-r", "report", "-t", "^(" + String.join("|", races) + ")$"));
    arguments.addAll(List.of("-m", "quick", "-iters", "1", "-f", "1", "-sc", "false"));
    // Naming JVM options picks one configuration out of those that jcstress would try.
    arguments.addAll(
        Effort.of(
            List.of("-time", "200", "-jvmArgs", "-XX:+TieredCompilation"),
            List.of("-time", "500")));
    Jvm.run(arguments, folder, folder.resolve("log.txt"), Duration.ofMinutes(Effort.of(10, 90)));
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
