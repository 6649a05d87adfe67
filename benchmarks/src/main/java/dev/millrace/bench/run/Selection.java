package dev.millrace.bench.run;

import dev.millrace.bench.workload.BenchmarkCase;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What the user asked for. A list of names that is not empty replaces the preset's own choice.
 *
 * @param preset what to run otherwise
 * @param workloads names of workloads or of cases
 * @param contenders ids of contenders
 */
public record Selection(Preset preset, List<String> workloads, List<String> contenders) {

  /**
   * Checks that a build knows every name.
   *
   * @throws IllegalArgumentException with a line for the user, if it does not
   */
  public void requireKnownTo(Catalogue catalogue) {
    requireKnown(
        "workload",
        workloads,
        catalogue.cases().stream()
            .flatMap(each -> Stream.of(each.workload(), each.id()))
            .distinct()
            .toList());
    requireKnown(
        "contender", contenders, catalogue.contenders().stream().map(ContenderInfo::id).toList());
  }

  /** Returns as much of the selection as this build has. */
  public List<PlannedCase> planCases(Catalogue catalogue) {
    return catalogue.cases().stream()
        .filter(
            each ->
                workloads.isEmpty()
                    ? preset.includes(each)
                    : workloads.stream().anyMatch(each::hasName))
        .map(each -> planCases(each, catalogue))
        .filter(
            plannedCase -> !plannedCase.contenders().isEmpty() || !plannedCase.unable().isEmpty())
        .toList();
  }

  private PlannedCase planCases(BenchmarkCase benchmarkCase, Catalogue catalogue) {
    List<String> able = new ArrayList<>();
    Map<String, String> unable = new LinkedHashMap<>();
    for (ContenderInfo each : catalogue.contenders()) {
      boolean fits =
          each.family().equals(benchmarkCase.family())
              || benchmarkCase.guests().contains(each.id());
      if (fits && chooses(benchmarkCase, each)) {
        each.obstacle(benchmarkCase, catalogue.java())
            .ifPresentOrElse(why -> unable.put(each.id(), why), () -> able.add(each.id()));
      }
    }
    return new PlannedCase(
        benchmarkCase.id(),
        benchmarkCase.benchmark(),
        benchmarkCase.family(),
        benchmarkCase.about(),
        benchmarkCase.score(),
        benchmarkCase.sweeps(),
        benchmarkCase.millis(),
        benchmarkCase.iterationsPerTurn(),
        benchmarkCase.revision(),
        able,
        unable);
  }

  private boolean chooses(BenchmarkCase benchmarkCase, ContenderInfo contender) {
    return contenders.isEmpty()
        ? preset.includes(benchmarkCase, contender)
        : contenders.contains(contender.id());
  }

  /** Says why a selection has nothing to run. */
  public static String obstacle(List<PlannedCase> cases) {
    return cases.isEmpty()
        ? "those cases are for another kind of pool; list shows which"
        : cases.get(0).obstacles();
  }

  private static void requireKnown(String kind, List<String> names, List<String> known) {
    for (String name : names) {
      if (!known.contains(name)) {
        throw new IllegalArgumentException(
            "Unknown " + kind + " '" + name + "': choose from " + String.join(", ", known));
      }
    }
  }
}
