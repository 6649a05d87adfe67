package dev.millrace.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.bench.contender.Contender;
import dev.millrace.bench.contender.Contenders;
import dev.millrace.bench.workload.BenchmarkCase;
import dev.millrace.bench.workload.Cases;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineTest {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();
  @TempDir private Path folder;

  @ParameterizedTest
  @CsvSource({
    "--fast, Unknown option: '--fast'",
    "walk, Unmatched argument",
    "run --rounds many, is not an int",
    "run --rounds 0, --rounds must be from 1 to 1000",
    "run --rounds 2000000000, --rounds must be from 1 to 1000",
    "run --preset slow, --preset",
    "run --workloads nap, Unknown workload 'nap': choose from",
    "run --contenders nobody, Unknown contender 'nobody': choose from millrace",
    "run --out, Missing required parameter"
  })
  void aBadOptionGetsOneLine(String arguments, String message) {
    assertRefused(message, arguments.split(" "));
  }

  @Test
  void aFolderInUseIsLeftAlone() throws IOException {
    Path earlier = Files.writeString(folder.resolve("run.json"), "earlier");

    assertRefused("never overwritten", "run", "--out", folder.toString());
    assertThat(earlier).hasContent("earlier");
  }

  @Test
  void aFolderThatCannotBeMadeIsRefusedBeforeMeasuring() throws IOException {
    Path file = Files.createFile(folder.resolve("file"));

    assertRefused("Cannot save the run: " + file, "run", "--out", file.resolve("run").toString());
  }

  @ParameterizedTest
  @ValueSource(strings = {"--help", "run --help"})
  void helpNamesEveryOptionCaseAndContender(String arguments) {
    assertThat(execute(arguments.split(" "))).isZero();

    assertThat(out.toString())
        .contains("--preset", "--rounds", "--workloads", "--contenders", "--out", "Exit codes")
        .contains(Cases.all().stream().map(BenchmarkCase::id).toList())
        .contains(Contenders.all().stream().map(Contender::id).toList());
  }

  private void assertRefused(String message, String... arguments) {
    assertThat(execute(arguments)).isEqualTo(2);
    assertThat(err.toString()).hasLineCount(1).contains(message);
    assertThat(out.toString()).isEmpty();
  }

  private int execute(String... arguments) {
    return Main.commandLine()
        .setOut(new PrintWriter(out, true))
        .setErr(new PrintWriter(err, true))
        .execute(arguments);
  }
}
