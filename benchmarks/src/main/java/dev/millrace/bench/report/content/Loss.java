package dev.millrace.bench.report.content;

import dev.millrace.bench.result.Metric;
import dev.millrace.bench.result.Row;
import dev.millrace.bench.result.Verdict;
import dev.millrace.bench.run.PlannedCase;
import dev.millrace.bench.workload.Score;
import dev.millrace.toolkit.page.Cell;
import dev.millrace.toolkit.page.Section;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * A row on which one pool is shown to be worse than another.
 *
 * @param pool the id of the one that loses
 * @param plannedCase the case
 * @param where the row's name
 * @param statement who loses to whom, and by how much
 * @param factor how many times worse it is
 * @param kernels whether the row mostly measures the kernel
 */
record Loss(
    String pool,
    PlannedCase plannedCase,
    String where,
    String statement,
    double factor,
    boolean kernels) {
  /** However large a loss to the kernel's noise is, it comes after every loss of the pool's own. */
  static final Comparator<Loss> LARGEST_FIRST =
      Comparator.comparing(Loss::kernels).thenComparingDouble(loss -> -loss.factor);

  /** Returns one pool's loss to another, if the interval shows one. */
  static Optional<Loss> of(CaseResults measured, Row own, Row other) {
    return measured
        .ratio(own, other)
        .filter(ratio -> ratio.is(Verdict.SLOWER))
        .map(ratio -> 1 / ratio.estimate())
        .map(
            factor ->
                new Loss(
                    own.member(),
                    measured.plannedCase(),
                    measured.name(),
                    statement(measured, own, other, PageFormat.times(factor)),
                    factor,
                    measured.measuresTheKernel()));
  }

  /** Returns a pool's largest loss to any rival that a user could choose, on any of these rows. */
  static Optional<Loss> largestOf(String pool, List<CaseResults> rows) {
    List<Loss> losses = new ArrayList<>();
    for (CaseResults measured : rows) {
      measured
          .row(pool)
          .ifPresent(
              own ->
                  measured.candidates().stream()
                      .filter(other -> measured.areRivals(pool, other.member()))
                      .forEach(other -> of(measured, own, other).ifPresent(losses::add)));
    }
    return losses.stream().min(LARGEST_FIRST);
  }

  /** Returns it for a table, with a link to its case. */
  Cell cell() {
    return Cell.link(statement, Section.anchorOf(plannedCase.id())).noted(place());
  }

  /** Returns it as the end of a sentence, with that link. The run's label may be empty. */
  Cell phrase(String run) {
    return Cell.link(
        statement + " (" + place() + (run.isEmpty() ? "" : "; " + run) + ").",
        Section.anchorOf(plannedCase.id()));
  }

  private String place() {
    return where + (kernels ? ", which is mostly the kernel's" : "");
  }

  private static String statement(CaseResults measured, Row own, Row other, String times) {
    String loser = PoolNames.of(own.member());
    String winner = PoolNames.of(other.member());
    if (!measured.ranked()) {
      return "%s uses %s where %s uses %s"
          .formatted(
              loser,
              PageFormat.figure(measured.sample(own)),
              winner,
              PageFormat.figure(measured.sample(other)));
    }
    if (measured.metric() == Metric.CPU) {
      return loser + " uses " + times + " the CPU of " + winner;
    }
    String worse = measured.plannedCase().score() == Score.WAIT ? " later than " : " slower than ";
    return loser + " is " + times + worse + winner;
  }
}
