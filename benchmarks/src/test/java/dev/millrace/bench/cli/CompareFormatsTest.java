package dev.millrace.bench.cli;

import static dev.millrace.bench.result.JmhJson.result;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.bench.result.JmhJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompareFormatsTest {
  @TempDir private Path folder;

  @ParameterizedTest
  @CsvSource({
    "b, 1, 1, 0, pass, Passed: no regression",
    "b, 2, 2, 1, regression, Failed: 1 regression",
    "c, 1, 1, 1, missing-rows, Failed: 1 missing row",
    "b, 1.5, 9, 3, inconclusive, Not a pass: inconclusive"
  })
  void everyFormatGivesTheSameVerdict(
      String name, double first, double second, int code, String verdict, String headline)
      throws IOException {
    file("old", result("a", "s/op", 1, 1), result("b", "s/op", 1, 1));
    file("new", result("a", "s/op", 1, 1), result(name, "s/op", first, second));

    compare("text").exitedWith(code);
    assertThat(compare("markdown").exitedWith(code).out()).startsWith("### " + headline);
    JsonNode json = json(code);
    assertThat(json.get("verdict").asText()).isEqualTo(verdict);
    assertThat(json.get("exitCode").asInt()).isEqualTo(code);
  }

  @Test
  void theJsonHoldsEveryKindOfRowAndTheWarnings() throws IOException {
    file("old", result("é", "ns/op", 1, 1), result("b", "ops/s", 1), result("gone", "s/op", 1));
    file("new", result("é", "ns/op", 1, 1), result("b", "ops/s", 1), result("come", "s/op", 1));

    assertThat(json(1))
        .isEqualTo(
            JmhJson.JSON.readTree(
                """
                {"formatVersion": 1, "verdict": "missing-rows", "exitCode": 1, "threshold": 0.05, "allowMissing": false,
                 "rows": [
                   {"name": "é (avgt)", "verdict": "same", "ratio": 1.0, "interval": {"low": 1.0, "high": 1.0},
                    "old": {"value": 1.0, "unit": "ns", "forks": 2}, "new": {"value": 1.0, "unit": "ns", "forks": 2}},
                   {"name": "b (thrpt)", "verdict": "no-verdict", "ratio": 1.0, "interval": null,
                    "old": {"value": 1.0, "unit": "ops/s", "forks": 1}, "new": {"value": 1.0, "unit": "ops/s", "forks": 1}}],
                 "missing": ["gone (avgt)"], "added": ["come (avgt)"],
                 "unjudged": [{"name": "b (thrpt)", "reason": "a side has only one fork"}],
                 "warnings": ["JMH's JSON names no hardware, so it cannot be checked that this is the same."],
                 "notes": []}
                """));
  }

  @Test
  void aCommentShowsUsersTextAsText() throws IOException {
    String text = Reports.HOSTILE + " </details> @team #1 GH-2 a@b.example https://b.example é😀";
    file("old", JmhJson.with(result("a", "s/op", 1, 1), "p", text), result(text, "s/op", 1));
    file("new", JmhJson.with(result("a", "s/op", 2, 2), "p", text));

    Document comment = comment();

    assertThat(comment.select("a, script, em, code")).isEmpty();
    assertThat(comment.select("tbody td")).hasSize(7);
    String shown = comment.selectFirst("td").wholeText();
    assertThat(shown).doesNotContain("@team", "#1", "GH-2", "a@b", "https://");
    assertThat(shown.replace("\u200b", "")).isEqualTo("a (avgt) p=" + text);
  }

  @Test
  void aCommentFitsGitHubsLimitAndKeepsTheWorstRows() throws IOException {
    String name = "@é".repeat(500);
    file("old", rows(name, 3_000, row -> 1));
    file("new", rows(name, 2_000, row -> row < 1_000 ? 1 : row));

    Document comment = comment();

    assertThat(Files.size(folder.resolve("README.md"))).isLessThan(65_000);
    assertThat(comment.selectFirst("td").text()).contains("n=1999");
    assertThat(comment.select("summary").eachText())
        .containsExactly("Warnings (1)", "Only in old (1000)", "Other rows (1000)");
    assertThat(comment.text()).contains("Failed: 1000 regressions", "Left out for lack of room");
  }

  @Test
  void anUnknownFormatIsRefused() {
    compare("xml").wasRefused("--format must be text, json or markdown, not 'xml'");
  }

  private static ObjectNode[] rows(String name, int count, IntToDoubleFunction seconds) {
    return IntStream.range(0, count)
        .mapToObj(
            row ->
                JmhJson.with(
                    result(name, "s/op", seconds.applyAsDouble(row), seconds.applyAsDouble(row)),
                    "n",
                    String.valueOf(row)))
        .toArray(ObjectNode[]::new);
  }

  private JsonNode json(int code) throws IOException {
    Cli cli = compare("json").exitedWith(code);
    assertThat(cli.err()).isEmpty();
    assertThat(cli.out()).isASCII();
    return JmhJson.JSON.reader(DeserializationFeature.FAIL_ON_TRAILING_TOKENS).readTree(cli.out());
  }

  private Document comment() throws IOException {
    String markdown = compare("markdown").exitedWith(1).out();
    assertThat(markdown).isASCII();
    Files.writeString(folder.resolve("README.md"), markdown);
    return Reports.markdown(folder);
  }

  private Cli compare(String format) {
    return Cli.run("compare", folder.resolve("old"), folder.resolve("new"), "--format", format);
  }

  private void file(String name, ObjectNode... results) throws IOException {
    JmhJson.write(folder.resolve(name), results);
  }
}
