package dev.millrace.bench.report.content;

import dev.millrace.bench.contender.Role;
import dev.millrace.bench.result.JudgedFigure;
import dev.millrace.bench.result.Ratio;
import dev.millrace.bench.result.Row;
import dev.millrace.bench.result.Step;
import dev.millrace.bench.result.StepSearch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One row's ratios to the baseline, over the runs in which they mean the same.
 *
 * @param row the case, the contender and the figure
 * @param name the same, for people
 * @param setup the name of the runs' setup
 * @param meaning the case's revision and the baseline, for people
 * @param points the oldest first, and at least one
 * @param steps where their level changes
 */
record HistoryLine(
    String row, String name, String setup, String meaning, List<Point> points, List<Step> steps) {
  /**
   * One run's ratio.
   *
   * @param run its place in the history
   * @param ratio the row's speed over the baseline's
   */
  record Point(int run, Ratio ratio) {}

  /** Returns the lines of every row, in the order in which they begin. */
  static List<HistoryLine> allOf(History history) {
    List<HistoryLine> lines = new ArrayList<>();
    Map<List<String>, HistoryLine> open = new HashMap<>();
    for (int run = 0; run < history.runs().size(); run++) {
      Input input = history.runs().get(run);
      String setup = history.setupName(input);
      for (HistoryLine single : ofRun(input, run, setup)) {
        List<String> key = List.of(single.row, setup);
        HistoryLine line = open.get(key);
        if (line != null && line.meaning.equals(single.meaning)) {
          line.points.addAll(single.points);
        } else {
          open.put(key, single);
          lines.add(single);
        }
      }
    }
    List<List<Step>> steps =
        StepSearch.in(
            lines.stream().map(line -> line.points.stream().map(Point::ratio).toList()).toList());
    for (int i = 0; i < lines.size(); i++) {
      lines.get(i).steps.addAll(steps.get(i));
    }
    return lines;
  }

  Point first() {
    return points.get(0);
  }

  Point last() {
    return points.get(points.size() - 1);
  }

  /** Returns the place in the history of the last run before a step. */
  int runBefore(Step step) {
    return points.get(step.index() - 1).run();
  }

  /** Returns that of the first run after it. */
  int runAfter(Step step) {
    return points.get(step.index()).run();
  }

  private static List<HistoryLine> ofRun(Input input, int run, String setup) {
    // No commit moves one peer against another, and their rows would weaken the test of the rest.
    List<String> moving =
        input.idsWithRole(Role.SUBJECT, Role.QUEUE_VARIANT, Role.ENGINE_VARIANT, Role.PLUGIN);
    List<HistoryLine> lines = new ArrayList<>();
    for (Row row : input.results().rows()) {
      Optional<Row> baseline =
          input
              .baseline()
              .of(row)
              .filter(other -> !other.member().equals(row.member()))
              .filter(other -> moving.contains(row.member()) || moving.contains(other.member()));
      if (baseline.isEmpty()) {
        continue;
      }
      String meaning =
          "revision " + row.key().revision() + ", over " + PoolNames.of(baseline.get().member());
      for (JudgedFigure figure : row.figures()) {
        String id = (row.label() + " " + figure.name()).strip();
        String name = input.nameOf(row, figure.name());
        baseline.get().figures().stream()
            .filter(other -> other.name().equals(figure.name()))
            .flatMap(other -> figure.over(other).stream())
            .map(ratio -> new ArrayList<>(List.of(new Point(run, ratio))))
            .forEach(
                points ->
                    lines.add(
                        new HistoryLine(id, name, setup, meaning, points, new ArrayList<>())));
      }
    }
    return lines;
  }
}
