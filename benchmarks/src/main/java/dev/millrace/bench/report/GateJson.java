package dev.millrace.bench.report;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.bench.result.Change;
import dev.millrace.bench.result.Gate;
import dev.millrace.bench.result.Pairing;
import dev.millrace.bench.result.Ratio;
import dev.millrace.bench.result.Row;
import dev.millrace.bench.result.Sample;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A gate's outcome for scripts. Within a format version, fields are only ever added. */
public final class GateJson {
  private static final int FORMAT_VERSION = 1;

  /** ASCII survives whatever encoding the standard output has. */
  private static final ObjectMapper MAPPER =
      JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

  private GateJson() {}

  /** Returns one JSON object. */
  public static String of(Gate gate) throws JsonProcessingException {
    ObjectNode json =
        MAPPER
            .createObjectNode()
            .put("formatVersion", FORMAT_VERSION)
            .put("verdict", name(gate.outcome()))
            .put("exitCode", gate.outcome().exitCode())
            .put("threshold", gate.threshold())
            .put("allowMissing", gate.allowMissing());
    ArrayNode rows = json.putArray("rows");
    gate.entries().forEach(entry -> fill(rows.addObject(), entry));
    Pairing pairing = gate.comparison().pairing();
    json.putPOJO("missing", pairing.onlyOld().stream().map(Row::label).toList());
    json.putPOJO("added", pairing.onlyNew().stream().map(Row::label).toList());
    ArrayNode unjudged = json.putArray("unjudged");
    gate.unjudged()
        .forEach(row -> unjudged.addObject().put("name", row.label()).put("reason", row.reason()));
    json.putPOJO("warnings", GateText.warnings(gate));
    json.putPOJO("notes", GateText.notes(gate));
    return MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(json);
  }

  private static void fill(ObjectNode json, Gate.Entry entry) {
    Change change = entry.change();
    Ratio ratio = change.ratio();
    json.put("name", change.label())
        .put("verdict", name(entry.finding()))
        .put("ratio", finite(ratio.estimate()));
    ratio
        .interval()
        .ifPresentOrElse(
            interval ->
                json.putObject("interval")
                    .put("low", finite(interval.low()))
                    .put("high", finite(interval.high())),
            () -> json.putNull("interval"));
    fill(json.putObject("old"), change.rows().before(), change.before());
    fill(json.putObject("new"), change.rows().after(), change.after());
  }

  private static void fill(ObjectNode json, Row row, Sample sample) {
    String unit =
        switch (sample.unit()) {
          case NANOS -> "ns";
          case PER_SECOND -> "ops/s";
          case BYTES -> "B";
          case COUNT -> "count";
        };
    json.put("value", finite(sample.value()))
        .put("unit", unit)
        .put("forks", row.caveats().noForks().isPresent() ? 0 : sample.forks().size());
  }

  /** The interval of two wild forks can overflow, and JSON has no infinity. */
  private static @Nullable Double finite(double value) {
    return Double.isFinite(value) ? value : null;
  }

  private static String name(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
