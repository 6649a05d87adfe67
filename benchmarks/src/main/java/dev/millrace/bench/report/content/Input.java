package dev.millrace.bench.report.content;

import dev.millrace.bench.contender.Ability;
import dev.millrace.bench.contender.Family;
import dev.millrace.bench.contender.Role;
import dev.millrace.bench.result.Results;
import dev.millrace.bench.result.Row;
import dev.millrace.bench.run.ContenderInfo;
import dev.millrace.bench.run.PlannedCase;
import dev.millrace.bench.run.RunDescription;
import dev.millrace.toolkit.Machine;
import dev.millrace.toolkit.page.Cell;
import dev.millrace.toolkit.page.Panel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One of a report's inputs.
 *
 * @param number counted from 1
 * @param label what tells it from the others; empty if it is alone
 * @param results what it holds
 * @param baseline what its ratios are taken against
 */
record Input(int number, String label, Results results, Baseline baseline) {
  static List<Input> allOf(List<Results> all, Optional<String> wanted) {
    List<Baseline> baselines = Baseline.choose(all, wanted);
    List<String> labels = labels(all);
    List<Input> inputs = new ArrayList<>();
    for (Results results : all) {
      int number = inputs.size() + 1;
      inputs.add(new Input(number, labels.get(number - 1), results, baselines.get(number - 1)));
    }
    return inputs;
  }

  /** Returns the plainest labels that tell the inputs apart. */
  private static List<String> labels(List<Results> all) {
    if (all.size() == 1) {
      return List.of("");
    }
    List<String> byJava =
        all.stream()
            .map(each -> each.run().map(run -> javaOf(run.machine())).orElse(name(each)))
            .toList();
    List<String> byName = all.stream().map(Input::name).toList();
    return Stream.of(byJava, byName)
        .filter(labels -> Set.copyOf(labels).size() == all.size())
        .findFirst()
        .orElse(
            IntStream.range(0, all.size())
                .mapToObj(i -> "Input " + (i + 1) + ": " + byName.get(i))
                .toList());
  }

  /** Returns words such as "Java 17". */
  static String javaOf(Machine machine) {
    return "Java " + machine.jvmVersion().replaceFirst("\\D.*", "");
  }

  /** Returns a panel for each input. */
  static List<Panel> panels(List<Input> inputs, BiConsumer<Input, Panel> fill) {
    List<Panel> panels = new ArrayList<>();
    for (Input input : inputs) {
      Panel panel = input.panel();
      fill.accept(input, panel);
      panels.add(panel);
    }
    return panels;
  }

  /** Returns the name of its file or folder. A report gets published, so it shows no path. */
  String name() {
    return name(results);
  }

  Panel panel() {
    return new Panel(label);
  }

  /** Returns a statement about this input, with its label if there are others. */
  String labelled(String statement) {
    return label.isEmpty() ? statement : label + ": " + statement;
  }

  /** Returns the id of the pool that a case's ratios are taken against. */
  String baselineOf(PlannedCase plannedCase) {
    return baseline.idOn(plannedCase, run());
  }

  /** Returns what to call that pool in a sentence. */
  String baselineTitle(PlannedCase plannedCase) {
    String id = baselineOf(plannedCase);
    if (!id.equals(run().baseline()) && !idsWithRole(Role.BASELINE).contains(id)) {
      return id.isEmpty() ? "its baseline" : PoolNames.of(id);
    }
    // The JDK has nothing for keys.
    return plannedCase.family().equals(Family.KEYED) ? "Guava" : "the JDK";
  }

  /** Returns a case, if the run has figures on it. */
  Optional<PlannedCase> measuredCase(String id) {
    return run().caseNamed(id).filter(any -> !results.rowsOf(id).isEmpty());
  }

  /** Returns the pools that a reader starts from: Millrace and the JDK's, if they have figures. */
  List<String> usualChoices(PlannedCase plannedCase) {
    return idsWithRole(Role.SUBJECT, Role.BASELINE).stream()
        .filter(id -> results.row(plannedCase.id(), id).isPresent())
        .toList();
  }

  boolean isUnbounded(String id) {
    return run().contender(id).filter(each -> each.lacks().contains(Ability.BOUND)).isPresent();
  }

  boolean isRun() {
    return results.run().isPresent();
  }

  RunDescription run() {
    return results.run().orElseThrow();
  }

  /** Returns the ids of the run's contenders that have one of these roles. */
  List<String> idsWithRole(Role... roles) {
    return run().contenders().stream()
        .filter(each -> Arrays.asList(roles).contains(each.role()))
        .map(ContenderInfo::id)
        .toList();
  }

  /** Returns the ids of the general pools that have one of these roles. */
  List<String> generalIdsWithRole(Role... roles) {
    return idsWithRole(roles).stream().filter(this::isGeneral).toList();
  }

  boolean isGeneral(String id) {
    return run().contender(id).filter(each -> each.family().equals(Family.GENERAL)).isPresent();
  }

  /** Returns a contender's name, marked if it is not ranked or has no bound. */
  String marked(String id) {
    boolean control = idsWithRole(Role.CONTROL).contains(id);
    return PoolNames.of(id) + (control ? " †" : isUnbounded(id) ? " *" : "");
  }

  /** Returns that name over the id, which commands need. */
  Cell poolCell(String id) {
    return Cell.words(marked(id), PoolNames.of(id).equals(id) ? "" : id);
  }

  /** Returns a row's name, with one of its figures. */
  String nameOf(Row row, String figure) {
    return run().caseNamed(row.group()).map(each -> CaseNames.of(each, figure)).orElse(row.group())
        + (": " + PoolNames.of(row.member()));
  }

  private static String name(Results results) {
    return String.valueOf(results.source().toAbsolutePath().normalize().getFileName());
  }
}
