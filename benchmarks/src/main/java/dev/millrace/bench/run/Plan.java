package dev.millrace.bench.run;

import dev.millrace.bench.contender.Contender;
import dev.millrace.bench.contender.Contenders;
import dev.millrace.bench.workload.BenchmarkCase;
import dev.millrace.bench.workload.Cases;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a run will measure.
 *
 * @param preset how thoroughly
 * @param rounds how many forks each contender gets on each case
 * @param lineups the cases and their contenders
 */
public record Plan(Preset preset, int rounds, List<Lineup> lineups) {

  /**
   * Plans a run. A list of names that is not empty replaces the preset's own choice.
   *
   * @throws IllegalArgumentException with a line for the user, if a name is unknown
   */
  public static Plan of(
      Preset preset, int rounds, List<String> workloads, List<String> contenders) {
    List<BenchmarkCase> cases = Cases.all();
    requireKnown(
        "workload",
        workloads,
        cases.stream().flatMap(each -> Stream.of(each.workload(), each.id())).distinct().toList());
    requireKnown("contender", contenders, Contenders.all().stream().map(Contender::id).toList());
    List<Lineup> lineups =
        cases.stream()
            .filter(
                each ->
                    workloads.isEmpty()
                        ? preset.includes(each)
                        : workloads.stream().anyMatch(each::answersTo))
            .map(each -> lineUp(preset, each, contenders))
            .toList();
    return new Plan(preset, rounds, lineups);
  }

  /** Returns the forks in running order. Each round starts one contender further on. */
  public List<Fork> forks() {
    List<Fork> forks = new ArrayList<>();
    for (int round = 1; round <= rounds; round++) {
      for (Lineup lineup : lineups) {
        List<String> order = new ArrayList<>(lineup.contenders());
        Collections.rotate(order, 1 - round);
        for (String contender : order) {
          forks.add(new Fork(round, lineup, contender));
        }
      }
    }
    return forks;
  }

  /** Returns about how long the run takes. */
  public Duration estimate() {
    return preset.typicalFork().multipliedBy(forks().size());
  }

  private static Lineup lineUp(Preset preset, BenchmarkCase entered, List<String> named) {
    List<String> contenders =
        Contenders.all().stream()
            .filter(
                each ->
                    named.isEmpty() ? preset.includes(entered, each) : named.contains(each.id()))
            .map(Contender::id)
            .toList();
    return new Lineup(
        entered.id(), entered.benchmark(), entered.about(), entered.timed(), contenders);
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
