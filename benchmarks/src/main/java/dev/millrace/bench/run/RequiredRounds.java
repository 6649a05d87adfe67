package dev.millrace.bench.run;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The rounds that every contender gets. */
public final class RequiredRounds implements Schedule {
  private final Deque<List<PlannedFork>> sets = new ArrayDeque<>();

  /**
   * Plans the forks that have not yet finished or failed. Each round starts with the next contender
   * in the list.
   */
  public RequiredRounds(List<Side> sides) throws IOException {
    Map<Side, RunDescription> runs = new LinkedHashMap<>();
    for (Side side : sides) {
      runs.put(side, side.folder().description());
    }
    for (int round = 1; round <= sides.get(0).folder().description().rounds(); round++) {
      for (List<PlannedFork> set : setsOf(runs, round)) {
        Collections.rotate(set, 1 - round);
        set.removeIf(planned -> planned.side().folder().holds(planned.fork()));
        if (!set.isEmpty()) {
          sets.add(set);
        }
      }
    }
  }

  /** Returns the forks that have not been handed out, in running order. */
  public List<PlannedFork> pending() {
    return sets.stream().flatMap(List::stream).toList();
  }

  @Override
  public List<PlannedFork> next() {
    return requireNonNullElse(sets.poll(), List.of());
  }

  private static Iterable<List<PlannedFork>> setsOf(Map<Side, RunDescription> runs, int round) {
    Map<String, List<PlannedFork>> byCase = new LinkedHashMap<>();
    runs.forEach(
        (side, run) -> {
          for (PlannedCase plannedCase : run.cases()) {
            List<PlannedFork> set =
                byCase.computeIfAbsent(plannedCase.id(), id -> new ArrayList<>());
            for (String contender : plannedCase.contenders()) {
              if (round <= run.roundsOf(plannedCase) && !run.failed(plannedCase, contender)) {
                set.add(
                    new PlannedFork(
                        side,
                        new Fork(round, plannedCase, contender),
                        run.selection().preset().estimate(plannedCase)));
              }
            }
          }
        });
    return byCase.values();
  }
}
