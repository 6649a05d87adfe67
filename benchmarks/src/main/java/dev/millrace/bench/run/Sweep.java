package dev.millrace.bench.run;

import dev.millrace.bench.workload.Quantity;
import dev.millrace.toolkit.cli.TimeConverter;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import picocli.CommandLine.TypeConversionException;

/**
 * The values that one quantity takes.
 *
 * @param quantity what is varied
 * @param values in ascending order
 */
public record Sweep(Quantity quantity, List<Long> values) {
  /** The most points that one case can have, over all its sweeps. */
  static final int MAX_POINTS = 200;

  /**
   * Reads {@code workers=1,2,4} and the like.
   *
   * @throws IllegalArgumentException with a line for the user
   */
  public static Sweep parse(String text) {
    String[] parts = text.split("=", 2);
    Quantity quantity =
        Stream.of(Quantity.values())
            .filter(each -> parts.length == 2 && each.toString().equalsIgnoreCase(parts[0].strip()))
            .findFirst()
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "--sweep takes workers=, submitters= or task=, as in workers=1,2,4, and not '"
                            + text
                            + "'"));
    return of(
        quantity,
        Stream.of(parts[1].split(",", -1)).mapToLong(value -> value(quantity, value.strip())));
  }

  static Sweep of(Quantity quantity, LongStream values) {
    return new Sweep(quantity, values.sorted().distinct().boxed().toList());
  }

  /** Returns every combination of the sweeps' values. With no sweep, that is one empty point. */
  static List<Map<Quantity, Long>> grid(List<Sweep> sweeps) {
    List<Map<Quantity, Long>> points = List.of(new EnumMap<>(Quantity.class));
    for (Sweep sweep : sweeps) {
      if (points.get(0).containsKey(sweep.quantity)) {
        throw new IllegalArgumentException("--sweep names " + sweep.quantity + " twice");
      }
      if ((long) points.size() * sweep.values.size() > MAX_POINTS) {
        throw new IllegalArgumentException(
            "--sweep may have " + MAX_POINTS + " combinations of values at most");
      }
      points = points.stream().flatMap(sweep::extend).toList();
    }
    return points;
  }

  private Stream<Map<Quantity, Long>> extend(Map<Quantity, Long> point) {
    return values.stream()
        .map(
            value -> {
              Map<Quantity, Long> extended = new EnumMap<>(point);
              extended.put(quantity, value);
              return extended;
            });
  }

  private static long value(Quantity quantity, String text) {
    long value;
    try {
      value =
          quantity == Quantity.TASK
              ? new TimeConverter().convert(text).toNanos()
              : Long.parseLong(text);
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(
          "--sweep " + quantity + ": '" + text + "' is no whole number", e);
    } catch (TypeConversionException e) {
      throw new IllegalArgumentException("--sweep " + quantity + ": " + e.getMessage(), e);
    }
    if (value < quantity.least() || value > quantity.most()) {
      throw new IllegalArgumentException(
          "--sweep %s must be from %s to %s, not %s"
              .formatted(quantity, quantity.least(), quantity.label(quantity.most()), text));
    }
    return value;
  }
}
