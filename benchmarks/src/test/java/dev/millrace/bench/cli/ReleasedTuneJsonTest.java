package dev.millrace.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Checks that {@code tune --json} writes every field of version 1, with its type. */
@Timeout(120)
class ReleasedTuneJsonTest {
  @TempDir private Path folder;

  static final class Failing implements Runnable {
    @Override
    public void run() {
      throw new IllegalStateException("It always fails");
    }
  }

  @Test
  @Tag("slow")
  void aRecommendationHasEveryField() throws IOException {
    // The goal is so lax that no stall of the machine decides the outcome.
    JsonNode json =
        tune(
            "--blocking 1ms --rate 10 --p99 1m --budget 12s --downstream-limit 5 --current-threads 2 --current-queue unbounded",
            0);

    // The schema allows each of these to be null or empty, which would hide their fields.
    assertThat(json.at("/recommendation/confirmation/verdict").asText()).isEqualTo("met");
    assertThat(json.at("/recommendation/comparison/0").has("verdict")).isTrue();
    assertThat(json.at("/task/blockedNanos").asLong()).isEqualTo(1_000_000);
    assertThat(json.get("trials")).isNotEmpty();
    assertThat(json.get("warnings")).isNotEmpty();
    assertThat(Path.of(json.get("page").asText())).isRegularFile();
    assertThat(json.at("/recommendation/comparison").findValuesAsText("name"))
        .contains("recommended", "cores + 1", "2 x cores");
  }

  @ParameterizedTest
  @CsvSource({
    "--cpu 1s --rate 100000 --p99 1m, cores",
    "--blocking 30ms --rate 10 --p99 20ms, task-time",
    "--blocking 5ms --rate 2000 --p99 20ms --max-threads 8, thread-limit"
  })
  void anObstacleHasEveryFieldAndKeepsItsReason(String words, String reason) throws IOException {
    assertThat(tune(words, 1).at("/obstacle/reason").asText()).isEqualTo(reason);
  }

  @Test
  void aFailingTaskKeepsItsReason() throws IOException {
    String task = " -cp target/test-classes --task " + Failing.class.getName();

    assertThat(tune("--rate 10 --p99 1s --budget 20s" + task, 1).at("/obstacle/reason").asText())
        .isEqualTo("task-fails");
  }

  /** Returns the output, once it has passed the schema. */
  private JsonNode tune(String words, int exitCode) throws IOException {
    Object[] arguments =
        Stream.concat(Stream.of("tune", "--json", "--out", folder), Stream.of(words.split(" ")))
            .toArray();
    JsonNode json = new ObjectMapper().readTree(Cli.run(arguments).exitedWith(exitCode).out());
    Schema schema =
        SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
            .getSchema(Files.readString(Released.file("tune-1.schema.json")));
    assertThat(schema.validate(json)).as("%s", json).isEmpty();
    return json;
  }
}
