package dev.millrace.bench.report.content;

import static dev.millrace.toolkit.page.Section.Display.FOLDED;
import static dev.millrace.toolkit.page.Section.Display.HTML_FOLDED;
import static dev.millrace.toolkit.page.Section.Display.OPEN;

import dev.millrace.bench.contender.Role;
import dev.millrace.bench.result.Row;
import dev.millrace.bench.run.ContenderInfo;
import dev.millrace.bench.run.PlannedCase;
import dev.millrace.bench.run.RunDescription;
import dev.millrace.bench.sampling.PrecisionReport;
import dev.millrace.toolkit.Text;
import dev.millrace.toolkit.page.Cell;
import dev.millrace.toolkit.page.Finding;
import dev.millrace.toolkit.page.Panel;
import dev.millrace.toolkit.page.Section;
import dev.millrace.toolkit.page.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The end of a report: the noise, the gaps, the method, and how to check it all. */
final class Appendix {
  private static final String LIMITS = "Limits";
  private static final String FAILURES = "What failed";

  private Appendix() {}

  static List<Section> sections(List<Input> inputs, RawFiles raw) {
    List<Input> runs = inputs.stream().filter(Input::isRun).toList();
    List<Input> sampled = runs.stream().filter(input -> input.run().sampling() != null).toList();
    return List.of(
        new Section(LIMITS, displayOf(LIMITS, runs), Input.panels(inputs, MethodSection::limits)),
        new Section("Method", FOLDED, Input.panels(inputs, MethodSection::describe)),
        new Section(FAILURES, displayOf(FAILURES, runs), Input.panels(runs, Appendix::missing)),
        new Section("The noise", HTML_FOLDED, Input.panels(runs, Appendix::noise)),
        new Section(
            "The precision reached", HTML_FOLDED, Input.panels(sampled, Appendix::precision)),
        new Section("The contenders", HTML_FOLDED, Input.panels(runs, Appendix::contenders)),
        new Section("To repeat it", OPEN, Input.panels(runs, RepeatCommand::addTo)),
        new Section(
            "Raw data", OPEN, Input.panels(inputs, (input, panel) -> raw.addTo(panel, input))));
  }

  /** Returns what is too serious to wait for the end of the page. */
  static Optional<Finding> warning(Input input) {
    return Optional.of(new Finding("Take care", troubles(input)))
        .filter(each -> !each.phrases().isEmpty());
  }

  /** Returns a sentence on each, which leads to its details. */
  static List<Cell> troubles(Input input) {
    RunDescription run = input.run();
    List<Cell> troubles = new ArrayList<>();
    if (!run.failures().isEmpty()) {
      troubles.add(
          Cell.link(
              Text.count(run.failures().size(), "fork") + " failed.", Section.anchorOf(FAILURES)));
    }
    if (run.cases().stream().anyMatch(plannedCase -> !unfinished(input, plannedCase).isEmpty())) {
      troubles.add(Cell.link("The run is unfinished.", Section.anchorOf(FAILURES)));
    }
    if (!run.busyRounds().isEmpty()) {
      troubles.add(Cell.link("Other programs were using the machine.", Section.anchorOf(LIMITS)));
    }
    return troubles;
  }

  /** A section that a warning leads to is open, since only a script could open it for a link. */
  private static Section.Display displayOf(String title, List<Input> runs) {
    return runs.stream()
            .flatMap(input -> troubles(input).stream())
            .anyMatch(trouble -> trouble.target().equals(Section.anchorOf(title)))
        ? OPEN
        : FOLDED;
  }

  /** Returns a sentence for each contender that failed a case, or has not finished it. */
  private static List<String> failures(Input input, PlannedCase plannedCase) {
    List<String> gaps = new ArrayList<>();
    input.run().failures().stream()
        .filter(failure -> failure.caseId().equals(plannedCase.id()))
        .forEach(failure -> gaps.add("FAILED: " + failure.describe() + "."));
    List<String> unfinished = unfinished(input, plannedCase);
    if (!unfinished.isEmpty()) {
      gaps.add(plannedCase.id() + " lacks forks of " + String.join(", ", unfinished) + ".");
    }
    return gaps;
  }

  /** Returns those sentences, and one on the contenders that cannot run the case. */
  static List<String> gaps(Input input, PlannedCase plannedCase) {
    List<String> gaps = new ArrayList<>(failures(input, plannedCase));
    if (!plannedCase.unable().isEmpty()) {
      gaps.add(
          plannedCase.unable().entrySet().stream()
              .map(each -> each.getKey() + " (" + each.getValue() + ")")
              .collect(Collectors.joining(", ", "Cannot run " + plannedCase.id() + ": ", ".")));
    }
    return gaps;
  }

  private static List<String> unfinished(Input input, PlannedCase plannedCase) {
    RunDescription run = input.run();
    return plannedCase.contenders().stream()
        .filter(id -> !run.failed(plannedCase, id))
        .filter(id -> !input.results().finished().containsAll(run.forks(plannedCase, id)))
        .toList();
  }

  private static void missing(Input input, Panel panel) {
    panel.lead.add(Text.count(input.run().failures().size(), "fork") + " failed.");
    input.run().cases().forEach(plannedCase -> panel.points.addAll(failures(input, plannedCase)));
  }

  private static void precision(Input input, Panel panel) {
    panel.points.addAll(PrecisionReport.lines(List.of(input.results())));
  }

  private static void noise(Input input, Panel panel) {
    for (CaseResults measured : CaseResults.allOf(input)) {
      for (Row again : measured.ranking(Role.NOISE)) {
        measured
            .row(input.run().baseline())
            .filter(any -> measured.ranked())
            .flatMap(baseline -> again.over(baseline, measured.metric()))
            .ifPresent(
                ratio ->
                    panel.points.add(
                        measured.label() + ": " + PageFormat.whole(ratio, measured.metric())));
      }
    }
    panel.lead.add(
        panel.points.isEmpty()
            ? "This run has no figures from the noise control."
            : "The JDK's pool was entered twice. Against itself the true ratio is 1, so this is all noise:");
  }

  private static void contenders(Input input, Panel panel) {
    Table table = new Table(List.of(Cell.words("Pool", ""), Cell.words("Set-up", "")));
    for (ContenderInfo each : input.run().contenders()) {
      table.rows().add(List.of(input.poolCell(each.id()), Cell.words(each.about(), "")));
    }
    panel.tables.add(table);
    panel.notes.add(PageFormat.MARKS);
  }
}
