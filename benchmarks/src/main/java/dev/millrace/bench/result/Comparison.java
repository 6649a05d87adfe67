package dev.millrace.bench.result;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Two inputs, row against row.
 *
 * @param pairing which rows both have, and which only one has
 * @param changes the figures that both have
 * @param unjudged the rows that cannot pass. A change that only lacks a second fork is not listed
 */
public record Comparison(Pairing pairing, List<Change> changes, List<Unjudged> unjudged) {

  /** Pairs the rows, and tests all pairs as one family. */
  public static Comparison of(List<Row> oldRows, List<Row> newRows) {
    Pairing pairing = Pairing.of(oldRows, newRows);
    Comparison found = new Comparison(pairing, new ArrayList<>(), new ArrayList<>());
    pairing.pairs().forEach(found::compare);
    for (Row row : pairing.onlyNew()) {
      row.caveats()
          .fault()
          .ifPresent(fault -> found.unjudged.add(new Unjudged(row.label(), "in new, " + fault)));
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

  /** Returns the changes that may be a large loss past this fraction, though that is not proved. */
  public List<Change> inDoubt(double threshold) {
    return Doubt.among(changes, threshold);
  }

  /** Returns whether it is complete, and no change is in doubt. */
  public boolean isConclusive(double threshold) {
    return complete() && inDoubt(threshold).isEmpty();
  }

  private void compare(RowPair rows) {
    List<String> obstacles = rows.obstacles();
    if (!obstacles.isEmpty()) {
      unjudged.add(new Unjudged(rows.label(), String.join("; ", obstacles)));
    }
    if (!rows.comparable()) {
      return;
    }
    for (JudgedFigure before : rows.before().figures()) {
      String label = (rows.label() + " " + before.name()).strip();
      Optional<Change> change =
          rows.after().figures().stream()
              .filter(after -> after.name().equals(before.name()))
              .findFirst()
              .flatMap(after -> change(label, rows, before, after));
      change.ifPresent(changes::add);
      if (change.isEmpty() && obstacles.isEmpty()) {
        unjudged.add(new Unjudged(label, "a fork measured 0, or lacks this figure"));
      }
    }
  }

  private static Optional<Change> change(
      String label, RowPair rows, JudgedFigure before, JudgedFigure after) {
    return after
        .over(before)
        .map(
            ratio ->
                new Change(
                    label,
                    rows,
                    before.sample().orElseThrow(),
                    after.sample().orElseThrow(),
                    ratio,
                    before.noise(),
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
