package dev.millrace.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.bench.contender.PoolProvider;
import dev.millrace.bench.contender.PoolSpec;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Checks the released exit codes. The other {@code Released} tests check the successes of {@code
 * run}, {@code list}, {@code compare}, {@code report} and {@code jmh}, and the verdicts of {@code
 * --against} and {@code tune}.
 */
@Timeout(120)
@Tag("slow")
class ReleasedExitCodesIT {
  @TempDir private Path folder;

  public static class Broken implements PoolProvider {
    @Override
    public String id() {
      return "broken";
    }

    @Override
    public ExecutorService start(PoolSpec spec) {
      throw new IllegalStateException("It cannot start");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "--help, 0",
    "--version, 0",
    "no-such-command, 2",
    "run --rounds 0, 2",
    "list --plugin missing.jar, 2",
    "compare missing missing, 2",
    "report missing --out target/report, 2",
    "profile no-such-workload, 2",
    "tune --rate 1 --p99 0, 2"
  })
  void helpExitsWith0AndBadInputWith2(String words, int code) {
    Cli.run((Object[]) words.split(" ")).exitedWith(code);
  }

  @Test
  void runExitsWith1WhenAForkFails() throws Exception {
    Cli cli =
        Jar.run(folder, "run --rounds 1 --workloads idle --contenders broken --plugin", plugin());

    assertThat(cli.exitedWith(1).err()).contains("It cannot start");
  }

  @Test
  void againstExitsWith3WhenOneRoundGivesNoVerdict() throws Exception {
    Jar.run(folder, "run --rounds 1 --workloads shutdown.now --against", Jar.PATH).exitedWith(3);
  }

  @Test
  void compareExitsWith1OnlyOnARegressionPastTheThreshold() throws IOException {
    Path old = Released.file("format-1/complete");
    Path slower = Released.slowDown(Released.copyRun("complete", folder));

    Cli.run("compare", old, slower).exitedWith(1);
    Cli.run("compare", old, slower, "--threshold", "999999").exitedWith(0);
    Cli.run("compare", slower, old).exitedWith(0);
  }

  @Test
  void compareExitsWith3WhenOneRoundGivesNoVerdict() {
    Path oneRound = Released.file("format-1/failed");

    Cli.run("compare", oneRound, oneRound).exitedWith(3);
  }

  @Test
  void reportExitsWith1WhenItCannotSave() throws IOException {
    Path underAFile = Files.createFile(folder.resolve("file")).resolve("report");

    Cli.run("report", Released.file("format-1/failed"), "--out", underAFile).exitedWith(1);
  }

  @Test
  void profileExitsWith0WhenItRan() throws Exception {
    Jar.run(folder, "profile shutdown.now --profiler jfr").exitedWith(0);
  }

  @Test
  void profileExitsWith1WhenTheBenchmarkFails() throws Exception {
    Cli cli = Jar.run(folder, "profile idle --profiler jfr --contender broken --plugin", plugin());

    assertThat(cli.exitedWith(1).err()).contains("It cannot start");
  }

  private Path plugin() throws IOException {
    Path jar = folder.resolve("broken.jar");
    String file = Broken.class.getName().replace('.', '/') + ".class";
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar));
        InputStream in = Broken.class.getResourceAsStream("/" + file)) {
      zip.putNextEntry(new ZipEntry(file));
      in.transferTo(zip);
      zip.putNextEntry(new ZipEntry("META-INF/services/" + PoolProvider.class.getName()));
      zip.write(Broken.class.getName().getBytes(StandardCharsets.UTF_8));
    }
    return jar;
  }
}
