package dev.millrace.bench.result;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Two inputs, row against row.
 *
 * @param pairing which rows both have, and which only one has
 * @param changes the figures that both have
 * @param unjudged for each row that cannot pass, its label and the reason. A change that only lacks
 *     a second fork is not listed
 * @param unscored the labels of cases that have no score by design
 */
public record Comparison(
    Pairing pairing, List<Change> changes, List<String> unjudged, List<String> unscored) {

  /** Pairs the rows, and tests all pairs as one family. */
  public static Comparison of(List<Row> oldRows, List<Row> newRows) {
    Pairing pairing = Pairing.of(oldRows, newRows);
    Comparison found =
        new Comparison(pairing, new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    pairing.pairs().forEach(found::compare);
    for (Row row : pairing.onlyNew()) {
      row.caveats()
          .fault()
          .ifPresent(fault -> found.unjudged.add(row.label() + ": in new, " + fault));
    }
    found.correct();
    return found;
  }

  /** Returns how many changes have a verdict. */
  public long judged() {
    return changes.stream().filter(change -> change.verdict().isPresent()).count();
  }

  /** Returns whether something was judged, and nothing that both sides have went unjudged. */
  public boolean complete() {
    return unjudged.isEmpty() && !changes.isEmpty() && judged() == changes.size();
  }

  /** Returns the significant slowdowns by more than this fraction. */
  public List<Change> regressions(double threshold) {
    return changes.stream().filter(change -> change.regression(threshold)).toList();
  }

  private void compare(RowPair rows) {
    List<String> obstacles = rows.obstacles();
    if (!obstacles.isEmpty()) {
      unjudged.add(rows.label() + ": " + String.join("; ", obstacles));
      if (rows.comparable()) {
        change(rows, Metric.SCORE, "").ifPresent(changes::add);
      }
      return;
    }
    switch (rows.before().key().mode()) {
      case Key.COST -> unscored.add(rows.label());
      case Key.WAIT -> {
        // A pool can shorten its median wait at the cost of a longer tail, or of more CPU.
        add(rows, Metric.SCORE, " p50");
        add(rows, Metric.P99, " p99");
        add(rows, Metric.CPU, " CPU");
      }
      default -> add(rows, Metric.SCORE, "");
    }
  }

  private void add(RowPair rows, Metric metric, String suffix) {
    change(rows, metric, suffix)
        .ifPresentOrElse(
            changes::add,
            () ->
                unjudged.add(rows.label() + suffix + ": a fork measured 0, or lacks this figure"));
  }

  private static Optional<Change> change(RowPair rows, Metric metric, String suffix) {
    return rows.after()
        .over(rows.before(), metric)
        .map(
            ratio ->
                new Change(
                    rows.label() + suffix,
                    rows,
                    rows.before().sample(metric).orElseThrow(),
                    rows.after().sample(metric).orElseThrow(),
                    ratio,
                    false));
  }

  private void correct() {
    double cutOff =
        Holm.cutOff(
            changes.stream()
                .map(Change::ratio)
                .filter(ratio -> ratio.interval().isPresent())
                .mapToDouble(Ratio::pValue)
                .toArray());
    changes.replaceAll(each -> each.withSignificance(each.ratio().pValue() <= cutOff));
  }
}
