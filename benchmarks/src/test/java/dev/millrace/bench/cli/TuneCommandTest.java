package dev.millrace.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.policy.PoolLimits;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
@Tag("slow")
class TuneCommandTest {
  private static final String TASKS = TuneCommandTest.class.getName() + "$";

  /** So lax and so light that no stall of the machine decides the outcome. */
  private static final String EASY = "--rate 10 --p99 1m --budget 12s";

  @TempDir Path folder;

  static final class Sleepy implements Callable<String> {
    @Override
    public String call() throws Exception {
      // It is kept apart from the jar's own libraries.
      if (Thread.currentThread().getContextClassLoader().getResource("picocli/CommandLine.class")
          != null) {
        throw new IllegalStateException("It sees picocli");
      }
      Thread.sleep(20);

      return "";
    }
  }

  static final class Broken implements Runnable {
    @Override
    public void run() {
      throw new IllegalStateException("no <database>");
    }
  }

  static final class Endless implements Callable<String> {
    @Override
    public String call() throws InterruptedException {
      Thread.currentThread().join();
      return "";
    }
  }

  static final class BadConstructor implements Runnable {
    BadConstructor() {
      throw new IllegalStateException("no settings");
    }

    @Override
    public void run() {}
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --cpu 200 --rate 1 --p99 1s                       | option '--cpu': '200' needs a unit
          --blocking 5days --rate 1 --p99 1s                | : '5days' needs a unit
          --cpu=-1ms --rate 1 --p99 1s                      | : '-1ms' is negative
          --cpu fast --rate 1 --p99 1s                      | : 'fast' is not a time
          --rate 1 --p99 99999999999999999999h              | is longer than a day
          --rate -5 --p99 1s                                | --rate must be from 0.001 to 800000, but is -5
          --rate NaN --p99 1s                               | --rate must be
          --rate 1                                          | --p99
          --rate 1 --p99 0                                  | --p99 must be above 0
          --rate 1 --p99 1s --headroom 0.5                  | --headroom must be from 1
          --rate 1 --p99 1s --max-threads 0                 | --max-threads must be from 1
          --rate 1 --p99 1s --variation 9                   | --variation must be from 0 to 5
          --rate 1 --p99 1s --burst-length 1s               | needs a --burstiness
          --rate 1 --p99 1s --downstream-limit 0            | --downstream-limit must be from 1
          --rate 1 --p99 1s --downstream-limit 5 --cpu 1ms  | --downstream-limit needs --blocking
          --rate 1 --p99 1s --current-threads 8             | needs --current-queue
          --rate 1 --p99 1s --current-queue 8               | --current-queue needs --current-threads
          --rate 1 --p99 1s --current-threads-first         | --current-threads-first needs
          --rate 1 --p99 1s --current-threads 0             | --current-threads must be from 1 to 10000
          --rate 1 --p99 1s --current-threads 8,20          | such as 10-200, but is '8,20'
          --rate 1 --p99 1s --current-threads 20-8          | the core is above the maximum
          --rate 1 --p99 1s --current-threads 8 --current-queue -1   | --current-queue must be from 0
          --rate 1 --p99 1s --current-threads 8 --current-queue many | a whole number or unbounded
          --rate 1 --p99 1s --budget 1s                     | --budget must be at least 5s
          --rate 1 --p99 1h --blocking 1m                   | need --budget
          --rate 1 --p99 1s --task no.Such                  | no.Such: no such class
          --rate 1 --p99 1s --task java.lang.String         | neither a Runnable nor a Callable
          --rate 1 --p99 1s --task java.lang.Runnable       | it is abstract
          --rate 1 --p99 1s --task a.B --cpu 1ms            | takes no --cpu
          --rate 1 --p99 1s --task a.B --class-path nowhere | nowhere: no such file
          --rate 1 --p99 1s --class-path .                  | needs --task
          --rate 1 --p99 1s --task java.util.concurrent.FutureTask | a constructor without parameters
          """)
  void badInputIsNamed(String words, String message) {
    tune(words).wasRefused(message);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aConstructorThatThrowsIsNamed() {
    tuneTask("BadConstructor", EASY).wasRefused("making it threw", "no settings");
  }

  @Test
  void aFolderWithSomebodysOwnPageIsRefusedBeforeAnyTrial() throws IOException {
    Files.writeString(folder.resolve("index.html"), "mine");

    tune(EASY).wasRefused("not overwritten");
  }

  @ParameterizedTest
  @CsvSource({
    "--cpu 1s --rate 100000 --p99 1m, Too few cores",
    "--blocking 30ms --rate 10 --p99 20ms, The task alone takes 30.0 ms",
    "--blocking 10ms --variation 1 --rate 10 --p99 20ms, The task alone",
    "--blocking 5ms --rate 2000 --p99 20ms --max-threads 8, needs at least 11 threads",
    "--blocking 5ms --rate 2000 --p99 20ms --downstream-limit 8, a limit of 14 would do"
  })
  void whatArithmeticRulesOutGetsNoTrial(String words, String message) {
    Cli cli = tune(words).exitedWith(1);

    assertThat(cli.out()).contains(message);
    assertThat(cli.err()).isEmpty();
  }

  @Test
  void aTaskThatAlwaysFailsOrNeverReturnsCannotMeetAGoal() {
    assertThat(
            tuneTask(
                    "Broken",
                    "--rate 10 --p99 1s --budget 20s --current-threads 4 --current-queue 0")
                .exitedWith(1)
                .out())
        .contains("fails even when it runs alone", "no <database>", "current pool was not tried");
    assertThat(tuneTask("Endless", "--rate 10 --p99 1ms --budget 5s").exitedWith(1).out())
        .contains("did not return");
  }

  @Test
  void printsTheSnippetThePropertiesTheComparisonTheLimitAndThePageInThatOrder() throws Exception {
    Cli cli =
        tune("--blocking 1ms --current-threads 2-8 --current-queue unbounded " + EASY)
            .exitedWith(0);

    assertThat(cli.out())
        .containsSubsequence(
            ".threads(",
            ".queueCapacity(",
            ".shedLoad(Duration.ofSeconds(54))",
            "coreThreads=",
            "shedLoad=54s",
            "recommended",
            "2 to 8 threads",
            "cores + 1",
            "2 x cores",
            "Your current pool",
            "stops meeting the goal",
            "too few tasks for a p99",
            "Page: " + folder.resolve("index.html"));
    Properties printed = new Properties();
    printed.load(new StringReader(cli.out().split("\\R\\R", -1)[1]));
    PoolLimits limits = PoolLimits.of(7, 7, 7, Duration.ZERO).with(printed);
    assertThat(cli.out())
        .contains(".threads(" + limits.coreThreads() + ", " + limits.maxThreads() + ")")
        .contains(".queueCapacity(" + limits.queueCapacity() + ")");
    assertThat(folder.resolve("index.html"))
        .content()
        .contains("Latency against threads", "<svg", "Your current pool", "shedLoad");
    assertThat(cli.err()).contains("Theory suggests", "confirmation");
  }

  @Test
  void measuresAUsersTaskAndServesScripts() throws Exception {
    JsonNode json =
        new ObjectMapper().readTree(tuneTask("Sleepy", EASY + " --json").exitedWith(0).out());

    assertThat(json.at("/task/blockedNanos").asLong())
        .isGreaterThan(json.at("/task/cpuNanos").asLong());
    assertThat(json.at("/recommendation/confirmation/verdict").asText()).isEqualTo("met");
    assertThat(json.at("/recommendation/maxThreads").asInt()).isPositive();
    assertThat(json.get("obstacle").isNull()).isTrue();
    assertThat(Path.of(json.get("page").asText())).isRegularFile();
  }

  private Cli tuneTask(String name, String words) {
    return tune(words + " --class-path target/test-classes --task " + TASKS + name);
  }

  private Cli tune(String words) {
    return Cli.run(
        Stream.concat(Stream.of("tune", "--out", folder), Stream.of(words.split(" "))).toArray());
  }
}
