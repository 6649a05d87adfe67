package dev.millrace.bench.report.content;

import static dev.millrace.bench.report.content.SmallRuns.inputs;
import static dev.millrace.bench.report.content.SmallRuns.rows;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.bench.result.JmhJson;
import dev.millrace.bench.result.JmhScore;
import dev.millrace.bench.result.Results;
import dev.millrace.toolkit.Abbreviations;
import dev.millrace.toolkit.page.Section;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JmhFileSectionsTest {
  @TempDir private Path folder;

  @Test
  void longValuesAreCutWhereTheyAreAlike() throws IOException {
    String url =
        "jdbc:postgresql://db.example.test:5432/orders?ssl=true&mode=%s&connectTimeout=30&applicationName=benchmarks";
    Section section =
        section(
            JmhJson.with(JmhJson.result("a.B.c", "ns/op", 1), "url", url.formatted("simple")),
            JmhJson.with(JmhJson.result("a.B.c", "ns/op", 2), "url", url.formatted("batch")));

    assertThat(Jsoup.parse(section.panels().get(0).charts.get(0).svg()).select("text").eachText())
        .anyMatch(label -> label.matches("url=.*….*mode=simple.*….*"))
        .anyMatch(label -> label.matches("url=.*….*mode=batch.*….*"));
  }

  @Test
  void labelsThatDifferInTooManyPlacesAreNumbered() {
    List<String> labels =
        IntStream.range(0, 30)
            .mapToObj(at -> "a".repeat(3 * at) + "b" + "a".repeat(90 - 3 * at))
            .toList();

    assertThat(Abbreviations.of(labels, label -> label.length() <= 12))
        .doesNotHaveDuplicates()
        .allMatch(label -> label.length() <= 12);
  }

  @Test
  void oneForkKeepsJmhsError() throws IOException {
    ObjectNode result = JmhJson.result("a.B.c", "us/op", 40);
    result.withObjectProperty("primaryMetric").put("scoreError", 2.5);

    Section section = section(result);

    assertThat(rows(section)).containsExactly("c | 40.0 µs | 40.0 µs / ± 2.50 µs | 1");
    assertThat(section.panels().get(0).charts.get(0).caption()).contains("JMH's own error");
    assertThat(section.panels().get(0).notes).singleElement().asString().contains("99.9%");
  }

  @Test
  void aScoreThatIsNotJmhsStandsBesideItWithTheReason() throws IOException {
    Section section = section(JmhJson.result("a.B.c", "ns/op", 10, 40));

    assertThat(rows(section)).containsExactly("c | 20.0 ns | 25.0 ns | 2");
    assertThat(section.panels().get(0).notes).containsExactly(JmhScore.WHY_IT_DIFFERS);
  }

  private Section section(ObjectNode... results) throws IOException {
    Results file = Results.read(JmhJson.write(folder.resolve("in.json"), results));
    return JmhFileSections.sections(inputs(file)).get(1);
  }
}
