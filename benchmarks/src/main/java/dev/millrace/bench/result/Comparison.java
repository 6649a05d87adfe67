package dev.millrace.bench.result;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Two inputs, row against row.
 *
 * @param changes the figures that both have
 * @param onlyOld the labels of rows that only the old side has a figure for
 * @param onlyNew the same for the new side
 * @param unscored the labels of rows that both have, and neither scores
 */
public record Comparison(
    List<Change> changes, List<String> onlyOld, List<String> onlyNew, List<String> unscored) {

  /** Pairs the rows, and tests all pairs as one family. */
  public static Comparison of(List<Row> oldRows, List<Row> newRows) {
    Map<Key, Row> unpaired = new LinkedHashMap<>();
    newRows.forEach(row -> unpaired.put(row.key(), row));
    Comparison found =
        new Comparison(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (Row before : oldRows) {
      Row after = unpaired.remove(before.key());
      if (after == null) {
        found.onlyOld.add(before.label());
      } else {
        found.pair(before, after);
      }
    }
    unpaired.values().forEach(row -> found.onlyNew.add(row.label()));
    found.correct();
    return found;
  }

  /** Returns how many changes have the two forks a side that a verdict needs. */
  public long judged() {
    return changes.stream().filter(change -> change.verdict().isPresent()).count();
  }

  /** Returns the significant slowdowns by more than this fraction. */
  public List<Change> regressions(double threshold) {
    return changes.stream().filter(change -> change.regression(threshold)).toList();
  }

  private void pair(Row before, Row after) {
    boolean oldScored = before.sample(Metric.SCORE).isPresent();
    boolean newScored = after.sample(Metric.SCORE).isPresent();
    if (!oldScored || !newScored) {
      (oldScored ? onlyOld : newScored ? onlyNew : unscored).add(before.label());
    } else if (before.key().mode().equals(Key.WAIT)) {
      // A shorter median can be bought with a longer tail, or with spinning.
      add(before, after, Metric.SCORE, " p50");
      add(before, after, Metric.P99, " p99");
      add(before, after, Metric.CPU, " CPU");
    } else {
      add(before, after, Metric.SCORE, "");
    }
  }

  private void add(Row before, Row after, Metric metric, String suffix) {
    Optional<Ratio> ratio = after.over(before, metric);
    if (ratio.isPresent()) {
      changes.add(
          new Change(
              before.label() + suffix,
              before.sample(metric).orElseThrow(),
              after.sample(metric).orElseThrow(),
              ratio.get(),
              false));
    }
  }

  private void correct() {
    double cutOff =
        Holm.cutOff(
            changes.stream()
                .map(Change::ratio)
                .filter(ratio -> ratio.interval().isPresent())
                .mapToDouble(Ratio::pValue)
                .toArray());
    changes.replaceAll(
        each ->
            new Change(
                each.label(),
                each.before(),
                each.after(),
                each.ratio(),
                each.ratio().pValue() <= cutOff));
  }
}
