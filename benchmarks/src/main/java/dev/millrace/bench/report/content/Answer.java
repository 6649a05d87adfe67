package dev.millrace.bench.report.content;

import dev.millrace.bench.result.Metric;
import dev.millrace.bench.run.PlannedCase;
import dev.millrace.toolkit.page.Cell;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Which pool to choose for one kind of work, by one run.
 *
 * @param plannedCase the case that decides it
 * @param choice at most two pools, or words that say that the choice does not matter
 * @param margin by how much
 * @param certainty how sure that is
 * @param cpu what it costs
 * @param caveats what a reader must be told wherever the choice is given
 * @param losses the largest of each chosen pool that has any, on this kind of work
 */
record Answer(
    PlannedCase plannedCase,
    Cell choice,
    Cell margin,
    Cell certainty,
    Cell cpu,
    List<String> caveats,
    List<Loss> losses) {
  /** Returns a run's answer, unless it has measured fewer than two pools on such work. */
  static Optional<Answer> of(KindOfWork kind, Input input) {
    List<PlannedCase> cases = kind.casesIn(input);
    if (cases.isEmpty()) {
      return Optional.empty();
    }
    if (cases.get(0).service()) {
      return ServiceScores.of(input, cases.get(0)).flatMap(ServiceAnswer::of);
    }
    return RatioAnswer.of(cases.stream().flatMap(each -> CaseResults.allOf(input, each)).toList());
  }

  /** Returns the choice, with the caveats added to its note. */
  Cell choiceWithCaveats() {
    String notes =
        caveats.stream()
            .map(each -> " " + Names.capitalized(each) + ".")
            .collect(Collectors.joining());
    return choiceOf(choice.text(), (choice.note() + notes).strip());
  }

  Cell lossCell() {
    return losses.isEmpty()
        ? Cell.of("None shown")
        : Cell.stack(losses.stream().map(Loss::cell).toList());
  }

  /** Returns the cell that names one or two pools, and warns of one that has no bound. */
  static Cell choiceOf(Input input, List<String> ids) {
    String unbounded =
        ids.stream()
            .filter(input::isUnbounded)
            .map(id -> ids.size() == 1 ? "It" : PoolNames.of(id))
            .map(name -> name + " has no bound.")
            .collect(Collectors.joining(" "));
    return choiceOf(ids.stream().map(PoolNames::of).collect(Collectors.joining(" or ")), unbounded);
  }

  static Cell choiceOf(String text, String note) {
    return new Cell(text, note, "choice", "");
  }

  /** Returns a cell whose text is the first of these statements, and whose note is the rest. */
  static Cell listed(List<String> statements) {
    return statements.isEmpty()
        ? Cell.of(PageFormat.ABSENT)
        : Cell.of(statements.get(0), String.join("; ", statements.subList(1, statements.size())));
  }

  /** Returns the CPU that each of these pools used for an operation. */
  static Cell cpuOf(Input input, PlannedCase plannedCase, List<String> ids) {
    List<String> costs = new ArrayList<>();
    for (String id : ids) {
      input
          .results()
          .row(plannedCase.id(), id)
          .flatMap(row -> row.sample(Metric.CPU))
          .map(cpu -> PageFormat.figure(cpu) + " for " + PoolNames.of(id))
          .ifPresent(cost -> costs.add(costs.isEmpty() ? "CPU " + cost : cost));
    }
    return listed(costs);
  }
}
