package dev.millrace.bench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.bench.contender.PoolProvider;
import dev.millrace.bench.contender.PoolSpec;
import dev.millrace.bench.result.Results;
import dev.millrace.bench.result.Row;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
@Tag("integration")
class JmhIT {
  private static final String SHORT = " -f 1 -wi 0 -i 3 -rf json";

  @TempDir private Path folder;

  /** It fails in its second iteration, in the way that a system property names. */
  public static class Failing implements PoolProvider {
    private static final AtomicInteger STARTS = new AtomicInteger();

    @Override
    public String id() {
      return "failing";
    }

    @Override
    public ExecutorService start(PoolSpec spec) {
      if (STARTS.incrementAndGet() == 2) {
        switch (System.getProperty("failure")) {
          case "dies" -> Runtime.getRuntime().halt(9);
          case "vanishes" -> Runtime.getRuntime().halt(0);
          case "throws" -> throw new IllegalStateException("Out of luck");
          default -> {}
        }
      }
      return Executors.newFixedThreadPool(spec.workers(), spec.threadFactory());
    }
  }

  @Test
  void itRunsAsAnyJmhJarDoes() throws Exception {
    Cli cli = start("none", "Shutdown.idle -prof gc" + SHORT).await();

    assertThat(cli.exitedWith(0).out()).contains("gc.alloc.rate.norm");
    assertThat(saved()).containsExactly("contender=millrace");
  }

  @ParameterizedTest
  @CsvSource({"throws, ''", "throws, ' -foe false'", "dies, ' -foe false'", "vanishes, ''"})
  void aFailureGives1AndTheOthersStillRun(String failure, String option) throws Exception {
    Cli cli = startFailing(failure, SHORT + option).await();

    assertThat(cli.exitedWith(1).err().lines().filter(line -> line.startsWith("FAILED")))
        .containsExactly("FAILED: dev.millrace.bench.workload.Shutdown.idle contender=failing");
    assertThat(saved()).contains("contender=millrace");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-f 0", "-f 1"})
  void failOnErrorStopsAtTheFirst(String forks) throws Exception {
    Cli cli = startFailing("throws", " -wi 0 -i 3 -foe true " + forks).await();

    assertThat(cli.exitedWith(1).out())
        .contains("Out of luck")
        .doesNotContain("contender = millrace");
  }

  @Test
  void aPluginsPoolIsMeasured() throws Exception {
    startFailing("none", SHORT).await().exitedWith(0);

    assertThat(saved()).containsExactly("contender=failing", "contender=millrace");
  }

  @ParameterizedTest
  @CsvSource({"false, false", "true, false", "true, true"})
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "destroy() runs no shutdown hook there")
  void aSignalLeavesNoJvm(boolean withPlugin, boolean outright) throws Exception {
    String words = "jmh Throughput.oneSubmitter -f 1 -wi 0 -r 10m";
    Jar jar = withPlugin ? start("none", words + " --plugin", pool()) : start("none", words);
    while (jar.process().isAlive() && !Files.readString(jar.out()).contains("Iteration")) {
      Thread.sleep(20);
    }
    List<ProcessHandle> children = jar.process().descendants().toList();

    if (outright) {
      jar.process().destroyForcibly();
    } else {
      jar.process().destroy();
    }

    assertThat(jar.await().code()).isNotZero();
    assertThat(children).hasSize(withPlugin ? 2 : 1);
    Jar.awaitGone(children);
  }

  private Jar startFailing(String failure, String options) throws IOException {
    return start(
        failure, "jmh Shutdown.idle -p contender=failing,millrace" + options + " --plugin", pool());
  }

  /** The fork can only learn of the failure if the jar's own flags reach it. */
  private Jar start(String failure, String words, Object... more) throws IOException {
    return Jar.start(
        List.of("-Djava.io.tmpdir=" + folder, "-Dfailure=" + failure), folder, words, more);
  }

  private List<String> saved() throws IOException {
    return Results.read(folder.resolve("jmh-result.json")).rows().stream()
        .map(Row::member)
        .toList();
  }

  private Path pool() throws IOException {
    String file = Failing.class.getName().replace('.', '/') + ".class";
    return jar(
        Map.of(
            file,
            resource(file),
            "META-INF/services/" + PoolProvider.class.getName(),
            Failing.class.getName().getBytes(UTF_8)));
  }

  private Path jar(Map<String, byte[]> files) throws IOException {
    Path jar = folder.resolve("my plugin.jar");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        zip.putNextEntry(new ZipEntry(file.getKey()));
        zip.write(file.getValue());
      }
    }
    return jar;
  }

  private static byte[] resource(String name) throws IOException {
    try (InputStream in = JmhIT.class.getResourceAsStream("/" + name)) {
      return in.readAllBytes();
    }
  }
}
