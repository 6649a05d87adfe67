package dev.millrace.bench.cli;

import dev.millrace.bench.result.JmhJson;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class JmhTextFilesTest {
  private static final String TABLE =
      """
      Benchmark       (contender)  Mode  Cnt   Score   Error  Units
      Submit.execute     millrace    ss   20  10.120 ± 0.310  ns/op
      """;
  private static final List<String> FIRST_LINES =
      List.of(
          "",
          "WARNING: A terminally deprecated method in sun.misc.Unsafe has been called\n",
          "[INFO] Scanning for projects...\n".repeat(1_000));

  @TempDir private Path folder;

  static Stream<Arguments> formats() {
    return Stream.of(
        Arguments.of(TABLE, "JMH's text table; run JMH with -rf json"),
        Arguments.of("Benchmark  Mode  Samples  Score  Error  Units\n", "JMH's text table"),
        Arguments.of("# JMH version: 1.37\n\n" + TABLE, "JMH's console log; run JMH with -rf json"),
        Arguments.of("# JMH 1.12 (released 9 days ago)\n", "JMH's console log"),
        Arguments.of("\"Benchmark\",\"Mode\",\"Threads\"\n", "JMH's CSV; run JMH with -rf json"),
        Arguments.of("Benchmark\tMode\tThreads\tSamples\n", "JMH's CSV"),
        Arguments.of("\"Benchmark\";\"Mode\";\"Threads\"\n", "JMH's SCSV; run JMH with -rf json"),
        Arguments.of(
            "\\begin{tabular}{r|rl}\n \\multicolumn{1}{c|}{\\texttt{Benchmark}} & ",
            "JMH's LaTeX table; run JMH with -rf json"),
        Arguments.of(
            "Running quick: about 4m30s (cases: 9)\n",
            "the console log of run; name the run folder"));
  }

  @ParameterizedTest
  @MethodSource("formats")
  void eachIsNamedHoweverItWasSaved(String text, String name) throws IOException {
    Path file = folder.resolve("saved.json");
    for (String first : FIRST_LINES) {
      assertRefused(Files.writeString(file, first + text), name);
      for (String charset : List.of("UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE")) {
        String windows = "\ufeff" + (first + text).replace("\n", "\r\n");
        assertRefused(Files.writeString(file, windows, Charset.forName(charset)), name);
      }
    }
  }

  @Test
  void jsonThatMentionsOneIsStillRead() throws IOException {
    Path file =
        JmhJson.write(
            folder.resolve("a.json"), JmhJson.result("# JMH version", "ns/op", 1.5, 1.5, 1.5));

    Cli.run("compare", file, file).exitedWith(0);
  }

  private void assertRefused(Path file, String name) {
    Cli.run("compare", file, file).wasRefused(file + ": this is " + name);
    Cli.run("report", file, "--out", folder.resolve("out")).wasRefused(file + ": this is " + name);
  }
}
