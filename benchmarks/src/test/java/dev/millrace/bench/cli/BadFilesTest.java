package dev.millrace.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.bench.result.JmhJson;
import dev.millrace.bench.run.JsonFiles;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadFilesTest {
  @TempDir private Path folder;
  private Path good;
  private Path bad;

  @BeforeEach
  void writeAGoodFile() throws IOException {
    good = JmhJson.write(folder.resolve("good.json"), JmhJson.result("a", "ns/op", 1.5, 2.5));
    bad = folder.resolve("bad.json");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``                                    | the file is empty
          ` `                                   | the file is empty
          []                                    | holds no results
          "Benchmark","Mode","Threads"          | JMH's CSV
          "Benchmark";"Mode";"Threads"          | JMH's SCSV
          Benchmark,Mode,Threads                | JMH's CSV
          <html></html>                         | not valid JSON
          {"name": "a package"}                 | not JMH's JSON
          [{"benchmark": "a",}                  | not valid JSON
          [1, 2]                                | not JMH's JSON
          [null]                                | not JMH's JSON
          [{"name": "a"}]                       | 'benchmark' is missing
          [{"benchmark": "a", "mode": "avgt"}]  | 'primaryMetric' is missing
          [{"benchmark": "a", "mode": "avgt", "primaryMetric": {"score": "fast", "scoreUnit": "s/op"}}]             | 'primaryMetric.score' has a bad value
          [{"benchmark": "a", "mode": "avgt", "primaryMetric": {"score": 1, "scoreUnit": "s/op", "rawData": [1]}}]  | 'primaryMetric.rawData' has a bad value
          [{"benchmark": "a", "mode": "avgt", "primaryMetric": {"score": 1, "scoreUnit": "ops/s"}}]                 | cannot have the unit
          [][]                                  | more follows its JSON
          """)
  void aFileThatIsSomethingElseGetsOneLine(String content, String cause) throws IOException {
    assertRefused(Files.writeString(bad, content), cause);
  }

  @Test
  void aFileCutOffAnywhereSaysSo() throws IOException {
    String whole = Files.readString(good).strip();
    for (int length = 1; length < whole.length(); length++) {
      assertRefused(Files.writeString(bad, whole.substring(0, length)), "cut off");
    }
  }

  @Test
  void binaryDataIsNoCrash() throws IOException {
    assertRefused(Files.write(bad, new byte[] {0, 0, 0, '[', -1, -1, -1, -1}), "not JMH's JSON");
    assertRefused(Files.write(bad, new byte[] {'P', 'K', 3, 4, -1, 0}), "not JMH's JSON");
  }

  @Test
  void aMissingFileAndAPlainFolderAreNamed() {
    assertRefused(bad, "no such file");
    assertRefused(folder, "not a run folder");
  }

  @Test
  void aFileOverTheLimitIsRefusedUnread() throws IOException {
    try (RandomAccessFile sparse = new RandomAccessFile(bad.toFile(), "rw")) {
      sparse.setLength(((long) JsonFiles.MAX_MEGABYTES << 20) + 1);
    }

    assertRefused(bad, "the limit is 128 MB");
  }

  private void assertRefused(Path input, String cause) {
    Cli cli = Cli.run("compare", good, input);
    cli.wasRefused(input + ": ", cause);
    assertThat(cli.err()).doesNotContain("Exception");
  }
}
