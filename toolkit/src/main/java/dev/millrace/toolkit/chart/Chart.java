package dev.millrace.toolkit.chart;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A chart. It is drawn when it is first read, so that it can take its neighbours' scale before. */
public final class Chart {
  /** Matches the name of a file that {@link #nameOf} named. */
  public static final String HASHED_FILE = "chart-[0-9a-f]{12}\\.svg";

  /** Matches the name of a headline's file. */
  public static final String HEADLINE_FILE = "headline-\\d+\\.svg";

  private final UnaryOperator<String> naming;
  private final String caption;
  private final Scale scale;
  private final Function<Scale, String> drawing;
  private @Nullable String svg;

  Chart(String caption, Scale scale, Function<Scale, String> drawing) {
    this(Chart::nameOf, caption, scale, drawing);
  }

  private Chart(
      UnaryOperator<String> naming, String caption, Scale scale, Function<Scale, String> drawing) {
    this.naming = naming;
    this.caption = caption;
    this.scale = scale;
    this.drawing = drawing;
  }

  /** Returns the name for this content. Saved charts are recognised by it, so it cannot change. */
  public static String nameOf(String svg) {
    String hash = UUID.nameUUIDFromBytes(svg.getBytes(UTF_8)).toString();
    return "chart-" + hash.substring(hash.length() - 12);
  }

  /** Returns this under a name that stays the same from run to run, so that others can link it. */
  public Chart asHeadline(int input) {
    return new Chart(any -> "headline-" + input, caption, scale, drawing);
  }

  /** Returns this on a scale that also suits each of these charts that shows the same quantity. */
  public Chart beside(List<Chart> neighbours) {
    Scale shared =
        neighbours.stream()
            .map(each -> each.scale)
            .filter(each -> each.quantity().equals(scale.quantity()))
            .reduce(scale, Scale::with);
    return shared.equals(scale) ? this : new Chart(naming, caption, shared, drawing);
  }

  /** Returns what it shows. */
  public String caption() {
    return caption;
  }

  /** Returns one SVG element, in which every label is escaped. */
  public String svg() {
    if (svg == null) {
      svg = drawing.apply(scale);
    }
    return svg;
  }

  /** Returns its place in a report's folder, which has no text from an input. */
  public String file() {
    return "charts/" + naming.apply(svg()) + ".svg";
  }
}
