package dev.millrace.bench.result;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Whether new results pass against old ones. Every form of that answer is written from this. */
public final class Gate {
  /** How much longer a row must take to be a regression, unless the user says otherwise. */
  public static final double DEFAULT_THRESHOLD = 0.05;

  /** The overall verdict. The first that applies holds. */
  public enum Outcome {
    /** A row is significantly slower, by more than the threshold. */
    REGRESSION(1),
    /** The new side lacks a row, and that was not allowed. */
    MISSING_ROWS(1),
    /** A fork of {@code run --against} failed. To {@code compare} that is a row it cannot judge. */
    FAILED_FORK(1),
    /** A row could not be judged, or may be a large loss. */
    INCONCLUSIVE(3),
    /** None of those. */
    PASS(0);

    private final int exitCode;

    Outcome(int exitCode) {
      this.exitCode = exitCode;
    }

    /** Returns the code with which the command ends. */
    public int exitCode() {
      return exitCode;
    }
  }

  /** What one figure means for the gate. The most serious comes first. */
  public enum Finding {
    REGRESSION,
    POSSIBLE_LOSS,
    NO_VERDICT,
    SLOWER,
    FASTER,
    INCONCLUSIVE,
    SAME
  }

  /**
   * A figure that both sides have.
   *
   * @param change how it moved
   * @param finding what that means
   */
  public record Entry(Change change, Finding finding) {}

  private final Results before;
  private final Results after;
  private final double threshold;
  private final boolean allowMissing;
  private final boolean forkFailed;
  private final Comparison comparison;
  private final List<Entry> entries;

  private Gate(
      Results before, Results after, double threshold, boolean allowMissing, boolean forkFailed) {
    this.before = before;
    this.after = after;
    this.threshold = threshold;
    this.allowMissing = allowMissing;
    this.forkFailed = forkFailed;
    comparison = Comparison.of(before.planned(), after.planned());
    Set<Change> inDoubt = Collections.newSetFromMap(new IdentityHashMap<>());
    inDoubt.addAll(comparison.inDoubt(threshold));
    entries =
        comparison.changes().stream()
            .map(change -> new Entry(change, finding(change, threshold, inDoubt)))
            .toList();
  }

  /** Judges two inputs, as {@code compare} does. */
  public static Gate of(Results before, Results after, double threshold, boolean allowMissing) {
    return new Gate(before, after, threshold, allowMissing, /* forkFailed= */ false);
  }

  /** Judges a build's results, as {@code run --against} does. */
  public static Gate ofRun(Results own, OtherBuild other) {
    boolean forkFailed =
        Stream.of(own, other.results())
            .flatMap(side -> side.run().stream())
            .anyMatch(run -> !run.failures().isEmpty());
    return new Gate(other.results(), own, DEFAULT_THRESHOLD, other.allowMissing(), forkFailed);
  }

  /** Returns the overall verdict. */
  public Outcome outcome() {
    if (!entries(Finding.REGRESSION).isEmpty()) {
      return Outcome.REGRESSION;
    }
    if (lacksRequiredRows()) {
      return Outcome.MISSING_ROWS;
    }
    if (forkFailed) {
      return Outcome.FAILED_FORK;
    }
    return comparison.isConclusive(threshold) ? Outcome.PASS : Outcome.INCONCLUSIVE;
  }

  /** Returns the old side. */
  public Results before() {
    return before;
  }

  /** Returns the new side. */
  public Results after() {
    return after;
  }

  /** Returns the fraction by which a row must take longer to be a regression. */
  public double threshold() {
    return threshold;
  }

  /** Returns whether the new side may lack rows. */
  public boolean allowMissing() {
    return allowMissing;
  }

  /** Returns whether it lacks some though it may not. */
  public boolean lacksRequiredRows() {
    return !allowMissing && !comparison.pairing().onlyOld().isEmpty();
  }

  /** Returns the rows, paired and tested. */
  public Comparison comparison() {
    return comparison;
  }

  /** Returns every figure that has a ratio, in the old side's order. */
  public List<Entry> entries() {
    return entries;
  }

  /** Returns those with this finding. */
  public List<Entry> entries(Finding finding) {
    return entries.stream().filter(entry -> entry.finding() == finding).toList();
  }

  /** Returns every row that could not be judged, even for lack of a second fork. */
  public List<Unjudged> unjudged() {
    List<Unjudged> all = new ArrayList<>(comparison.unjudged());
    entries(Finding.NO_VERDICT).stream()
        .map(Entry::change)
        .filter(change -> change.rows().obstacles().isEmpty())
        .forEach(change -> all.add(new Unjudged(change.label(), "a side has only one fork")));
    return all;
  }

  private static Finding finding(Change change, double threshold, Set<Change> inDoubt) {
    if (change.regression(threshold)) {
      return Finding.REGRESSION;
    }
    if (inDoubt.contains(change)) {
      return Finding.POSSIBLE_LOSS;
    }
    Optional<Verdict> verdict = change.verdict();
    if (verdict.isEmpty()) {
      return Finding.NO_VERDICT;
    }
    return switch (verdict.get()) {
      case FASTER -> Finding.FASTER;
      case SLOWER -> Finding.SLOWER;
      case SAME -> Finding.SAME;
      case INCONCLUSIVE -> Finding.INCONCLUSIVE;
    };
  }
}
