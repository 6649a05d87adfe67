package dev.millrace.control;

import static org.assertj.core.api.Assertions.assertThat;

import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonParser;
import com.grack.nanojson.JsonWriter;
import dev.millrace.MillraceExecutor;
import dev.millrace.micrometer.MillraceMetrics;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.jvm.ExecutorServiceMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The alert rules and the dashboard, against the meters that a pool really has. */
class FleetFilesTest {
  private static final Path FLEET = Path.of("fleet");

  @AutoClose final Fixture fixture = new Fixture();

  @ParameterizedTest
  @ValueSource(strings = {"alerts.yml", "dashboard.json"})
  void everyMeterThatTheyNameExists(String file) throws IOException {
    MillraceExecutor pool =
        fixture.register("orders", Fixture.builder("orders").autoSize().build());
    PrometheusMeterRegistry meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    new ExecutorServiceMetrics(pool, "orders", Tags.empty()).bindTo(meters);
    new MillraceMetrics(pool, "orders", Tags.empty()).bindTo(meters);
    List<String> scraped =
        meters.scrape().lines().map(line -> line.replaceFirst("\\{.*", "")).toList();

    assertThat(
            Pattern.compile("executor_\\w+")
                .matcher(Files.readString(FLEET.resolve(file)))
                .results()
                .map(MatchResult::group))
        .hasSizeGreaterThan(5)
        .isSubsetOf(scraped);
  }

  /** Needs {@code promtool} on the PATH. */
  @Test
  @Tag("integration")
  void theRulesFireAsTheirTestsSay(@TempDir Path folder) throws Exception {
    promtool(folder, "test", FLEET.resolve("alerts.test.yml").toAbsolutePath());
  }

  @Test
  @Tag("integration")
  void everyQueryOfTheDashboardIsValid(@TempDir Path folder) throws Exception {
    List<Map<String, String>> rules = new ArrayList<>();
    for (Object panel :
        JsonParser.object()
            .from(Files.readString(FLEET.resolve("dashboard.json")))
            .getArray("panels")) {
      for (Object target : ((JsonObject) panel).getArray("targets")) {
        rules.add(
            Map.of(
                "record",
                "query" + rules.size(),
                "expr",
                ((JsonObject) target).getString("expr").replace("$__rate_interval", "1m")));
      }
    }
    assertThat(rules).hasSizeGreaterThan(5);

    promtool(
        folder,
        "check",
        Files.writeString(
            folder.resolve("queries.yml"),
            JsonWriter.string(
                Map.of("groups", List.of(Map.of("name", "queries", "rules", rules))))));
  }

  private static void promtool(Path folder, String command, Path file) throws Exception {
    int exit = Programs.start(folder, "promtool", command, "rules", file.toString()).waitFor();

    assertThat(exit).as(Files.readString(folder.resolve("promtool.log"))).isZero();
  }
}
