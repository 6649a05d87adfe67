package dev.millrace.toolkit.chart;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the figures of a chart measure.
 *
 * @param title what is written along the axis
 * @param logarithmic whether equal ratios get equal room; if so, every figure must be above 0
 * @param format writes a figure with its unit
 */
public record Axis(String title, boolean logarithmic, DoubleFunction<String> format) {
  private static final int MOST_TICKS = 5;

  /** An axis shows at least a factor of two, so that noise is not magnified into a difference. */
  private static final double LEAST_DECADES = 0.3;

  private static final double MOST_DECADES = 300;
  private static final List<List<Double>> ROUND_NUMBERS =
      List.of(
          List.of(1.0, 1.25, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0),
          List.of(1.0, 1.5, 2.0, 3.0, 5.0, 7.0),
          List.of(1.0, 2.0, 5.0),
          List.of(1.0, 3.0));

  /** Returns where a figure lies along the axis. */
  double position(double value) {
    return logarithmic ? Math.max(-MOST_DECADES, Math.min(MOST_DECADES, Math.log10(value))) : value;
  }

  /** Returns an upright axis whose range includes this scale's. */
  FixedTickAxis covering(Scale scale) {
    return covering(scale, Double.POSITIVE_INFINITY);
  }

  /** Returns such an axis that lies across so many pixels, in which its labels do not touch. */
  FixedTickAxis covering(Scale scale, double width) {
    return logarithmic
        ? byDecades(position(scale.low()), position(scale.high()), width)
        : fromZero(scale.high());
  }

  private FixedTickAxis byDecades(double min, double max, double width) {
    double margin = Math.max((max - min) * 0.06, (LEAST_DECADES - (max - min)) / 2 + 0.02);
    double low = min - margin;
    double high = max + margin;
    Map<Double, String> ticks =
        Stream.concat(
                ROUND_NUMBERS.stream().map(round -> ticks(low, high, round, 1)),
                IntStream.rangeClosed(1, (int) (2 * MOST_DECADES))
                    .mapToObj(step -> ticks(low, high, List.of(1.0), step)))
            .filter(each -> each.size() <= MOST_TICKS && haveRoom(each, width / (high - low)))
            .findFirst()
            .orElse(Map.of());
    return new FixedTickAxis(title, low, high, ticks);
  }

  private static boolean haveRoom(Map<Double, String> ticks, double pixelsPerDecade) {
    double taken = Double.NEGATIVE_INFINITY;
    for (Map.Entry<Double, String> tick : ticks.entrySet()) {
      double reach = Labels.widthOf(tick.getValue()) * Labels.WIDER_FONT / 2 / pixelsPerDecade;
      if (tick.getKey() - reach < taken) {
        return false;
      }
      taken = tick.getKey() + reach;
    }
    return true;
  }

  private Map<Double, String> ticks(double low, double high, List<Double> round, int step) {
    Map<Double, String> ticks = new TreeMap<>();
    for (int decade = (int) Math.floor(low / step) * step; decade <= high; decade += step) {
      for (double number : round) {
        double at = decade + Math.log10(number);
        if (at >= low && at <= high) {
          ticks.put(at, format.apply(number * Math.pow(10, decade)));
        }
      }
    }
    return ticks;
  }

  private FixedTickAxis fromZero(double max) {
    double decade = Math.pow(10, Math.floor(Math.log10(Math.max(1, max))));
    double top = Math.ceil(Math.max(1, max) / decade) * decade;
    Map<Double, String> ticks = new TreeMap<>();
    DoubleStream.of(0, top / 2, top).forEach(at -> ticks.put(at, format.apply(at)));
    return new FixedTickAxis(title, -0.04 * top, 1.04 * top, ticks);
  }
}
