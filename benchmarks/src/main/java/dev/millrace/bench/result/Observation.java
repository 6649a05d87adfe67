package dev.millrace.bench.result;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.OptionalDouble;

/**
 * What one fork measured, for each operation.
 *
 * @param nanos the mean time, whichever way JMH's mode expresses it
 * @param cpuNanos the CPU time, if the case measures it
 * @param bytes the heap allocation, if the case measures it
 */
public record Observation(double nanos, OptionalDouble cpuNanos, OptionalDouble bytes) {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** Reads JMH's JSON for one fork. */
  static Observation read(Path file) throws IOException {
    JsonNode result = JSON.readTree(file.toFile()).path(0);
    JsonNode primary = result.path("primaryMetric");
    double score = primary.path("score").asDouble();
    String unit = primary.path("scoreUnit").asText();
    double nanos =
        switch (unit) {
          case "ns/op" -> score;
          case "ops/s" -> 1e9 / score;
          default ->
              throw new IOException(file + " has a score in '" + unit + "', not ns/op or ops/s");
        };
    JsonNode costs = result.path("secondaryMetrics");
    return new Observation(
        nanos, perOperation(costs, "cpuNanos"), perOperation(costs, "allocatedBytes"));
  }

  private static OptionalDouble perOperation(JsonNode costs, String name) {
    double operations = costs.path("operations").path("score").asDouble();
    return operations > 0
        ? OptionalDouble.of(costs.path(name).path("score").asDouble() / operations)
        : OptionalDouble.empty();
  }
}
