package dev.millrace.bench.result;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** JMH's JSON, as another project might have written it. */
public final class JmhJson {
  public static final ObjectMapper JSON = new ObjectMapper();

  private JmhJson() {}

  /** Returns a result with one iteration in each fork. */
  public static ObjectNode result(String benchmark, String unit, double... forks) {
    ObjectNode result =
        JSON.createObjectNode()
            .put("benchmark", benchmark)
            .put("mode", unit.startsWith("ops/") ? "thrpt" : "avgt")
            .put("threads", 1)
            .put("vmName", "Test VM")
            .put("vmVersion", "17");
    result
        .putObject("primaryMetric")
        .put("score", Arrays.stream(forks).average().orElseThrow())
        .put("scoreError", "NaN")
        .put("scoreUnit", unit)
        .set("rawData", JSON.valueToTree(Arrays.stream(forks).mapToObj(List::of).toList()));
    return result;
  }

  public static ObjectNode with(ObjectNode result, String param, String value) {
    result.withObjectProperty("params").put(param, value);
    return result;
  }

  /** Returns the result as JMH writes it in this mode, with this batch size. */
  public static ObjectNode batched(ObjectNode result, String mode, int batchSize) {
    return result.put("mode", mode).put("measurementBatchSize", batchSize);
  }

  /** Adds a secondary metric, such as the score of one method of a group. */
  public static ObjectNode secondary(ObjectNode result, String name, String unit, double... forks) {
    result
        .withObjectProperty("secondaryMetrics")
        .set(name, result(name, unit, forks).get("primaryMetric"));
    return result;
  }

  public static Path write(Path file, ObjectNode... results) throws IOException {
    JSON.writerWithDefaultPrettyPrinter().writeValue(file.toFile(), results);
    return file;
  }
}
