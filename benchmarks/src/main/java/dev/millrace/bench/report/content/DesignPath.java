package dev.millrace.bench.report.content;

import dev.millrace.bench.contender.Design;
import dev.millrace.bench.contender.Role;
import dev.millrace.bench.result.Ratio;
import dev.millrace.bench.result.Row;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * One of the paths on which the designs are compared, in one run.
 *
 * @param title its name, in lower case
 * @param measured the case that stands for it
 */
record DesignPath(String title, CaseResults measured) {
  /** Returns the paths that a run has measured. */
  static List<DesignPath> allOf(Input input) {
    return Stream.of(
            of(input, "submit", "submit.execute", "submit.future"),
            of(input, "throughput", "throughput.empty-4", "throughput.empty-1"),
            of(input, "idle shutdown", "shutdown.idle"),
            of(input, "shutdown with a backlog", "shutdown.drain"))
        .flatMap(Optional::stream)
        .toList();
  }

  private static Optional<DesignPath> of(Input input, String title, String... caseIds) {
    return Stream.of(caseIds)
        .flatMap(id -> input.measuredCase(id).stream())
        .map(each -> CaseResults.main(input, each))
        .filter(measured -> measured.row(input.baselineOf(measured.plannedCase())).isPresent())
        .findFirst()
        .map(measured -> new DesignPath(title, measured));
  }

  /** Returns the pools of these designs, best first. Millrace is not among them. */
  List<Row> pools(Predicate<Design> designs) {
    return measured.ranking(Role.BASELINE, Role.PEER).stream()
        .filter(row -> Design.of(row.member()).filter(designs).isPresent())
        .toList();
  }

  /** Returns the ratio of the best queue-based pool over the best lock-based one. */
  Optional<Ratio> queuesOverLocks() {
    List<Row> queues = pools(design -> !design.locks());
    List<Row> locks = pools(Design::locks);
    return queues.isEmpty() || locks.isEmpty()
        ? Optional.empty()
        : measured.ratio(queues.get(0), locks.get(0));
  }
}
