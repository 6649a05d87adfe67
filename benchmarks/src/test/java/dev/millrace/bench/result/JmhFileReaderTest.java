package dev.millrace.bench.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JmhFileReaderTest {
  private static final String OLD_STYLE =
      """
      [{"benchmark": "a.B.c", "mode": "avgt", "params": {"size": "größer", "n": 7},
        "primaryMetric": {"score": 4, "scoreError": "NaN", "scoreUnit": "us/op",
                          "rawData": [[1, 3], [5, 7]]},
        "secondaryMetrics": {"·gc.alloc.rate.norm":
          {"score": 20, "scoreUnit": "B/op", "rawData": [[16, 16], [24, 24]]}}}]
      """;

  @TempDir private Path folder;

  @Test
  void aForkIsOneObservationHoweverManyIterationsItHas() throws IOException {
    Row row = read(OLD_STYLE).get(0);

    assertThat(row.label()).isEqualTo("a.B.c (avgt) n=7, size=größer");
    assertThat(forks(row)).containsExactly(2_000.0, 6_000.0);
    assertThat(row.sample(Metric.BYTES).orElseThrow().value()).isEqualTo(20);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aFileSavedOnWindowsReadsAlike(String charset) throws IOException {
    Path saved = folder.resolve("windows.json");
    Files.writeString(saved, "\ufeff" + OLD_STYLE.replace("\n", "\r\n"), Charset.forName(charset));

    assertThat(Results.read(saved).rows()).isEqualTo(read(OLD_STYLE));
  }

  @Test
  void sampleModeWeighsEachValueByItsCount() throws IOException {
    Row row =
        read("""
            [{"benchmark": "a", "mode": "sample", "primaryMetric": {"score": 3, "scoreUnit": "ms/op",
              "scorePercentiles": {"50.0": 1, "99.0": 9, "100.0": "+INF"},
              "rawDataHistogram": [[[[1, 3]], [[9, 1]]], [[[2, 1], [4, 1]], []]]}}]
            """)
            .get(0);

    assertThat(forks(row)).containsExactly(3e6, 3e6);
    assertThat(row.percentiles()).containsExactly(entry(50.0, 1e6), entry(99.0, 9e6));
  }

  @Test
  void forksWithNoUsableScoreAreLeftOut() throws IOException {
    List<Row> rows =
        read(
            """
            [{"benchmark": "a", "mode": "thrpt", "primaryMetric": {"score": "NaN", "scoreUnit": "ops/s",
              "rawData": [["NaN"], ["+INF"], ["-INF"], [0], [5]]}},
             {"benchmark": "b", "mode": "ss", "primaryMetric": {"score": "NaN", "scoreUnit": "s/op"}}]
            """);

    assertThat(forks(rows.get(0))).containsExactly(5.0);
    assertThat(rows.get(1).sample(Metric.SCORE)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"ns/op, 2", "ms/op, 2e6", "min/op, 12e10", "ops/us, 2e6", "ops/ms, 2e3", "ops/s, 2"})
  void unitsAreConverted(String unit, double expected) throws IOException {
    Path file = JmhJson.write(folder.resolve("a.json"), JmhJson.result("a", unit, 2));

    assertThat(forks(Results.read(file).rows().get(0))).containsExactly(expected);
  }

  @Test
  void resultsThatLookAlikeAreKeptApart() throws IOException {
    Path file =
        JmhJson.write(
            folder.resolve("a.json"),
            JmhJson.result("a", "s/op", 1),
            JmhJson.result("a", "s/op", 2));

    assertThat(Results.read(file).rows()).map(Row::member).containsExactly("", "repeat 2");
  }

  private List<Row> read(String json) throws IOException {
    return Results.read(Files.writeString(folder.resolve("result.json"), json)).rows();
  }

  private static List<Double> forks(Row row) {
    return row.sample(Metric.SCORE).orElseThrow().forks();
  }
}
