package dev.millrace.bench.run;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Interleaves forks, so that the machine's drift falls on every contender and build alike. */
public final class Schedule {
  private Schedule() {}

  /**
   * Returns the forks that have neither a result nor a failure behind them, in running order. The
   * forks of a case stand together in each round, and each round starts one further on.
   */
  public static List<Turn> pending(List<Side> sides) throws IOException {
    Map<Side, RunDescription> runs = new LinkedHashMap<>();
    for (Side side : sides) {
      runs.put(side, side.folder().description());
    }
    List<Turn> turns = new ArrayList<>();
    for (int round = 1; round <= sides.get(0).folder().description().rounds(); round++) {
      for (List<Turn> heat : heats(runs, round)) {
        Collections.rotate(heat, 1 - round);
        heat.removeIf(turn -> turn.side().folder().holds(turn.fork()));
        turns.addAll(heat);
      }
    }
    return turns;
  }

  private static Iterable<List<Turn>> heats(Map<Side, RunDescription> runs, int round) {
    Map<String, List<Turn>> byCase = new LinkedHashMap<>();
    runs.forEach(
        (side, run) -> {
          for (Lineup lineup : run.cases()) {
            List<Turn> heat = byCase.computeIfAbsent(lineup.id(), id -> new ArrayList<>());
            for (String contender : lineup.contenders()) {
              if (!run.failed(lineup, contender)) {
                Fork fork = new Fork(round, lineup, contender);
                heat.add(new Turn(side, fork, run.selection().preset().estimate(lineup)));
              }
            }
          }
        });
    return byCase.values();
  }
}
