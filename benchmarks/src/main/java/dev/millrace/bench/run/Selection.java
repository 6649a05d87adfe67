package dev.millrace.bench.run;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.millrace.bench.contender.Family;
import dev.millrace.bench.contender.Role;
import dev.millrace.bench.workload.BenchmarkCase;
import dev.millrace.bench.workload.Quantity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the user asked for. A list of names that is not empty replaces the preset's own choice.
 *
 * @param preset what to run otherwise
 * @param workloads names of workloads or of cases
 * @param contenders ids of contenders
 * @param sweeps what {@code --sweep} was given
 */
public record Selection(
    Preset preset,
    List<String> workloads,
    List<String> contenders,
    @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> sweeps) {
  /** A sweep with no workload named has the first of these that takes it. */
  private static final List<String> SWEPT_BY_DEFAULT =
      List.of("throughput.1us", "throughput.empty-1");

  /** Makes one that sweeps nothing. */
  public Selection(Preset preset, List<String> workloads, List<String> contenders) {
    this(preset, workloads, contenders, List.of());
  }

  /** Returns whether its cases are the points of curves. */
  public boolean hasCurves() {
    return !sweeps.isEmpty() || preset == Preset.SCALING;
  }

  /** Returns whether it is the preset's own choice. */
  public boolean unchanged() {
    return workloads.isEmpty() && contenders.isEmpty() && sweeps.isEmpty();
  }

  /**
   * Checks that a build knows every name, and can sweep each workload.
   *
   * @throws IllegalArgumentException with a line for the user, if it does not
   */
  public void requireKnownTo(Catalogue catalogue) {
    requireKnown(
        "workload",
        workloads,
        catalogue.cases().stream().flatMap(each -> each.names().stream()).distinct().toList());
    requireKnown(
        "contender", contenders, catalogue.contenders().stream().map(ContenderInfo::id).toList());
    for (String name : hasCurves() ? workloads : List.<String>of()) {
      requireSweepable(name, catalogue);
    }
  }

  private void requireSweepable(String name, Catalogue catalogue) {
    List<BenchmarkCase> able = catalogue.cases().stream().filter(this::takesSweeps).toList();
    if (able.stream().noneMatch(each -> each.names().contains(name))) {
      throw new IllegalArgumentException(
          name
              + " cannot be swept in that way: choose from "
              + able.stream()
                  .map(BenchmarkCase::declaredId)
                  .distinct()
                  .collect(Collectors.joining(", ")));
    }
  }

  /** Returns as much of the selection as this build has. */
  public List<PlannedCase> planCases(Catalogue catalogue) {
    int cores = catalogue.machine().cores();
    return chosen(catalogue.cases()).stream()
        .flatMap(each -> rowsOf(each, cores))
        .map(each -> planCases(each, catalogue))
        .filter(
            plannedCase -> !plannedCase.contenders().isEmpty() || !plannedCase.unable().isEmpty())
        .toList();
  }

  private List<BenchmarkCase> chosen(List<BenchmarkCase> all) {
    List<BenchmarkCase> able =
        all.stream().filter(each -> !hasCurves() || takesSweeps(each)).toList();
    if (!workloads.isEmpty()) {
      return able.stream().filter(each -> !Collections.disjoint(each.names(), workloads)).toList();
    }
    if (sweeps.isEmpty()) {
      return able.stream().filter(preset::includes).toList();
    }
    List<BenchmarkCase> own = able.stream().filter(BenchmarkCase::fromPlugin).toList();
    return own.isEmpty()
        ? SWEPT_BY_DEFAULT.stream()
            .flatMap(id -> able.stream().filter(each -> each.id().equals(id)))
            .limit(1)
            .toList()
        : own;
  }

  private boolean takesSweeps(BenchmarkCase benchmarkCase) {
    return !benchmarkCase.takes().isEmpty()
        && benchmarkCase.takes().containsAll(parsedSweeps().stream().map(Sweep::quantity).toList());
  }

  private Stream<BenchmarkCase> rowsOf(BenchmarkCase benchmarkCase, int cores) {
    if (!hasCurves()) {
      return Stream.of(benchmarkCase);
    }
    List<Map<Quantity, Long>> points =
        sweeps.isEmpty()
            ? Scaling.points(benchmarkCase, !workloads.isEmpty(), cores)
            : Sweep.grid(parsedSweeps());
    return points.stream().map(point -> benchmarkCase.at(point, cores));
  }

  private List<Sweep> parsedSweeps() {
    return sweeps.stream().map(Sweep::parse).toList();
  }

  private PlannedCase planCases(BenchmarkCase benchmarkCase, Catalogue catalogue) {
    List<String> able = new ArrayList<>();
    Map<String, String> unable = new LinkedHashMap<>();
    for (ContenderInfo each : catalogue.contenders()) {
      boolean fits =
          each.family().equals(benchmarkCase.family())
              || (each.role() == Role.PLUGIN && Family.isService(benchmarkCase.family()))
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
        benchmarkCase.description(),
        benchmarkCase.score(),
        benchmarkCase.sweeps(),
        benchmarkCase.millis(),
        benchmarkCase.iterationsPerTurn(),
        benchmarkCase.revision(),
        benchmarkCase.variant(),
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
