package dev.millrace.bench.result;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A metric in JMH's JSON.
 *
 * @param score over all forks
 * @param scoreError half the width of its 99.9% interval
 * @param scoreUnit as JMH spells it
 * @param scorePercentiles by percentile; in sample mode they are of single operations
 * @param rawData for each fork, its iterations' scores
 * @param rawDataHistogram in sample mode, for each fork, its iterations' histograms
 */
record JmhMetric(
    Figure score,
    @JsonSetter(nulls = Nulls.SET) @Nullable Figure scoreError,
    String scoreUnit,
    @JsonSetter(nulls = Nulls.AS_EMPTY) Map<Double, Figure> scorePercentiles,
    @JsonSetter(nulls = Nulls.AS_EMPTY) List<ForkMean> rawData,
    @JsonSetter(nulls = Nulls.AS_EMPTY) List<ForkMean> rawDataHistogram) {

  /** Returns each fork's mean. A file stripped of its raw data has only the score to give. */
  List<Double> forkMeans() {
    List<ForkMean> forks = rawData.isEmpty() ? rawDataHistogram : rawData;
    return hasRawData() ? forks.stream().map(ForkMean::value).toList() : List.of(score.value());
  }

  /** Returns the scores of the first fork's iterations, if the file has them. */
  List<Double> firstForksIterations() {
    return rawData.isEmpty() ? List.of() : rawData.get(0).iterations();
  }

  boolean hasRawData() {
    return !rawData.isEmpty() || !rawDataHistogram.isEmpty();
  }

  /** A number, which JMH writes as a string if it is not finite. */
  @JsonDeserialize(using = FigureReader.class)
  record Figure(double value) {}

  /**
   * The mean of one fork, and its iterations. A histogram is summed as it is read, and not kept.
   */
  @JsonDeserialize(using = ForkReader.class)
  record ForkMean(double value, List<Double> iterations) {}

  static final class FigureReader extends JsonDeserializer<Figure> {
    @Override
    public Figure deserialize(JsonParser json, DeserializationContext context) throws IOException {
      return new Figure(number(json, context));
    }
  }

  static final class ForkReader extends JsonDeserializer<ForkMean> {
    @Override
    public ForkMean deserialize(JsonParser json, DeserializationContext context)
        throws IOException {
      expect(JsonToken.START_ARRAY, json, context);
      double sum = 0;
      double count = 0;
      List<Double> iterations = new ArrayList<>();
      while (json.nextToken() != JsonToken.END_ARRAY) {
        if (!json.isExpectedStartArrayToken()) {
          double score = number(json, context);
          iterations.add(score);
          sum += score;
          count++;
          continue;
        }
        while (json.nextToken() != JsonToken.END_ARRAY) {
          expect(JsonToken.START_ARRAY, json, context);
          json.nextToken();
          double value = number(json, context);
          json.nextToken();
          double times = number(json, context);
          json.nextToken();
          expect(JsonToken.END_ARRAY, json, context);
          sum += value * times;
          count += times;
        }
      }
      return new ForkMean(sum / count, iterations);
    }
  }

  private static double number(JsonParser json, DeserializationContext context) throws IOException {
    if (json.currentToken().isNumeric()) {
      return json.getDoubleValue();
    }
    return switch (json.getText()) {
      case "NaN" -> Double.NaN;
      // A script that has rewritten the file may use Java's spelling.
      case "+INF", "Infinity" -> Double.POSITIVE_INFINITY;
      case "-INF", "-Infinity" -> Double.NEGATIVE_INFINITY;
      default -> context.<Double>reportInputMismatch(Double.class, "Not a number");
    };
  }

  private static void expect(JsonToken token, JsonParser json, DeserializationContext context)
      throws IOException {
    if (!json.hasToken(token)) {
      context.reportInputMismatch(ForkMean.class, "Not a fork's raw data");
    }
  }
}
