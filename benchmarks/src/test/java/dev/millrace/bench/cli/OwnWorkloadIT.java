package dev.millrace.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.bench.result.Metric;
import dev.millrace.bench.result.Results;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Builds plug-ins as the manual says, against the packaged jar alone. */
@Timeout(240)
@Tag("integration")
class OwnWorkloadIT {
  /** It notes what each fork really had. */
  private static final String NOTING =
      """
      @Param({"a,b", "c d"}) public String text;

      @Benchmark @Warmup(iterations = 1) @Measurement(iterations = 1)
      @Case(id = "own.noting", about = "Note the fork")
      public void note(Submitter submitter) throws Exception {
        submitter.run(pool -> new java.io.File("seen "
            + ((java.util.concurrent.ThreadPoolExecutor) pool).getPoolSize() + " " + text + " "
            + Runtime.getRuntime().availableProcessors() + " " + System.getProperty("words")).mkdir());
      }
      """;

  @TempDir private Path folder;

  @Test
  void theManualsWorkloadIsSweptUnderAnotherCollector() throws Exception {
    Matcher example =
        Pattern.compile("(?s)```java\\n(package [^`]*class Hashing[^`]*)```")
            .matcher(Files.readString(Path.of("../docs/commands.md")));
    assertThat(example.find()).isTrue();

    Cli cli =
        Jar.run(
            folder,
            "run --workloads hashing.burst.bytes-64 --sweep workers=1,2 --contenders millrace --rounds 1 --jvm-args -XX:+UseZGC --out run --plugin",
            plugin("Hashing", example.group(1)));

    assertThat(cli.exitedWith(0).out())
        .contains("hashing.burst, bytes=64, by workers", "With --jvm-args: -XX:+UseZGC");
    assertThat(folder.resolve("run/round-1/hashing.burst.bytes-64.workers-2_millrace.json"))
        .content()
        .contains("UseZGC")
        .doesNotContain("UseG1GC");
    assertThat(Results.read(folder.resolve("run")).rows())
        .hasSize(2)
        .allSatisfy(row -> assertThat(row.samples()).containsKeys(Metric.SCORE, Metric.CPU));
    assertThat(Reports.html(folder.resolve("run")).text())
        .contains("--jvm-args=-XX:+UseZGC", "--plugin plugin.jar");
    Jar.run(folder, "run --resume run --plugin plugin.jar").wasRefused("give the same --jvm-args");
  }

  @Test
  void eachValueAndEachFlagReachesItsFork() throws Exception {
    Cli cli =
        Jar.start(
                List.of("-Xss2m"),
                folder,
                "run --sweep workers=1,3 --contenders jdk-linked --rounds 1 --out run --plugin",
                workload(NOTING),
                "--jvm-args",
                "-XX:ActiveProcessorCount=5 \"-Dwords=x y\"")
            .await();

    assertThat(cli.exitedWith(0).err()).contains("unless you give them to --jvm-args: -Xss2m");
    assertThat(folder.toFile().list())
        .filteredOn(name -> name.startsWith("seen"))
        .containsExactlyInAnyOrder(
            "seen 1 a,b 5 x y", "seen 3 a,b 5 x y", "seen 1 c d 5 x y", "seen 3 c d 5 x y");
    Results results = Results.read(folder.resolve("run"));
    assertThat(results.rows()).hasSize(4);
    assertThat(results.run().orElseThrow().machine().cores()).isEqualTo(5);
  }

  @Test
  void itIsNotSweptPastTheBound() throws Exception {
    Path plugin =
        workload(
            """
   @Benchmark @OperationsPerInvocation(1_000) @Case(id = "own.many", about = "Nothing")
   public void many(Submitter submitter) throws Exception { submitter.burst(() -> {}); }
   """);

    Jar.run(folder, "run --sweep submitters=64,128 --plugin", plugin)
        .wasRefused("own.many.submitters-128 could queue more tasks than the bound");
  }

  @Test
  void jmhRunsABenchmarkThatIsNoCase() throws Exception {
    Jar.run(
            folder,
            "jmh mine.Own -f 1 -wi 0 -i 1 -rf json --plugin",
            workload("@Benchmark public void plain() {}"))
        .exitedWith(0);

    assertThat(folder.resolve("jmh-result.json")).content().contains("mine.Own.plain");
  }

  @Test
  void itCanBeProfiled() throws Exception {
    Path plugin =
        workload(
            """
   @Benchmark @Case(id = "own.one", about = "Nothing")
   public void one(Submitter submitter) throws Exception { submitter.burst(() -> {}); }
   """);

    assertThat(Jar.run(folder, "profile own --profiler jfr --plugin", plugin).exitedWith(0).out())
        .contains("own.one on millrace", "Flame graph");
  }

  @Test
  void aTaskThatThrowsIsBlamedAtOnce() throws Exception {
    Path plugin =
        workload(
            """
        @Benchmark @Case(id = "own.bad", about = "Throw")
        public void bad(Submitter submitter) throws Exception { submitter.burst(() -> Integer.parseInt("x")); }
        """);

    assertThat(
            Jar.run(folder, "run --workloads own --contenders millrace --rounds 1 --plugin", plugin)
                .exitedWith(1)
                .err())
        .contains("The workload's task threw java.lang.NumberFormatException")
        .doesNotContain("timed out");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      @Case(id = "../x", about = "") public void a(Submitter s) {}                              | write workload.variant
      @Case(id = "Submit.execute", about = "") public void a(Submitter s) {}                    | already taken
      @Case(id = "own.a", about = "") public void a() {}                                        | needs a parameter of the type Submitter
      @BenchmarkMode(Mode.All) @Case(id = "own.a", about = "") public void a(Submitter s) {}    | has several modes
      public void a(Submitter s) {}                                                             | none of its benchmarks has a @Case
      """)
  void aBadWorkloadGetsOneLine(String method, String message) throws Exception {
    Jar.run(folder, "list --plugin", workload("@Benchmark " + method)).wasRefused(message);
  }

  private Path workload(String members) throws IOException {
    return plugin(
        "Own",
        "import dev.millrace.bench.workload.*; import org.openjdk.jmh.annotations.*; public class Own extends SteadyStateWorkload {"
            + members
            + "}");
  }

  private Path plugin(String name, String source) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve(name + ".java"),
            source.startsWith("package") ? source : "package mine; " + source);
    String classes = folder.resolve("classes").toString();
    Path jar = folder.resolve("plugin.jar");
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(
                    null,
                    null,
                    null,
                    "-proc:full",
                    "-cp",
                    Jar.PATH,
                    "-d",
                    classes,
                    file.toString()))
        .isZero();
    assertThat(
            java.util.spi.ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(System.out, System.err, "cf", jar.toString(), "-C", classes, "."))
        .isZero();
    return jar;
  }
}
