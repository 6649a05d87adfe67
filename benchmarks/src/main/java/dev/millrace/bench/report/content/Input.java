package dev.millrace.bench.report.content;

import dev.millrace.bench.contender.Ability;
import dev.millrace.bench.contender.Family;
import dev.millrace.bench.contender.Role;
import dev.millrace.bench.report.page.Panel;
import dev.millrace.bench.result.Results;
import dev.millrace.bench.run.ContenderInfo;
import dev.millrace.bench.run.RunDescription;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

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
    List<Input> inputs = new ArrayList<>();
    for (Results results : all) {
      int number = inputs.size() + 1;
      String label = all.size() == 1 ? "" : "Input " + number + ": " + name(results);
      inputs.add(new Input(number, label, results, baselines.get(number - 1)));
    }
    return inputs;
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

  /** Returns a contender's id, marked if it is not ranked or has no bound. */
  String marked(String id) {
    Optional<ContenderInfo> info = run().contender(id);
    if (info.filter(each -> each.role() == Role.CONTROL).isPresent()) {
      return id + " †";
    }
    return info.filter(each -> each.lacks().contains(Ability.BOUND)).isPresent() ? id + " *" : id;
  }

  private static String name(Results results) {
    return String.valueOf(results.source().toAbsolutePath().normalize().getFileName());
  }
}
