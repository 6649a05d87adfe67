package dev.millrace.bench.sampling;

import dev.millrace.bench.result.Row;
import dev.millrace.bench.result.RunReader;
import dev.millrace.bench.run.Fork;
import dev.millrace.bench.run.Lineup;
import dev.millrace.bench.run.PlannedFork;
import dev.millrace.bench.run.RunDescription;
import dev.millrace.bench.run.Sampling;
import dev.millrace.bench.run.Schedule;
import dev.millrace.bench.run.Side;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * After the required rounds, gives each further one to the case where it gains most for its time.
 * It ends when every ratio is precise, or no round fits the budget. All that it knows is in the
 * folders, so a run that is resumed goes on where it stopped.
 */
public final class AddedRounds implements Schedule {
  private final List<Side> sides;
  private final Schedule required;

  /** By the case's id. Only the case that has just run needs reading again. */
  private final Map<String, Optional<Candidate>> candidates = new HashMap<>();

  /** Makes a schedule that follows the required rounds. */
  public AddedRounds(List<Side> sides, Schedule required) {
    this.sides = sides;
    this.required = required;
  }

  @Override
  public List<PlannedFork> next() throws IOException {
    List<PlannedFork> set = required.next();
    return set.isEmpty() ? nextAdded() : set;
  }

  private List<PlannedFork> nextAdded() throws IOException {
    List<RunDescription> runs = new ArrayList<>();
    for (Side side : sides) {
      runs.add(side.folder().description());
    }
    Sampling sampling = runs.get(0).sampling();
    if (sampling == null) {
      return List.of();
    }
    List<PlannedFork> best = List.of();
    double bestGain = -1;
    for (Lineup lineup : runs.get(0).cases()) {
      Optional<Candidate> candidate = candidateFor(lineup, runs, sampling);
      if (candidate.isEmpty()) {
        continue;
      }
      double gain = candidate.get().gainPerFork() / lineup.millis();
      long millis = (long) lineup.millis() * candidate.get().entries().size();
      if (gain > bestGain && millis <= sampling.left().toMillis()) {
        int round = lastRoundOf(lineup, runs) + 1;
        if (round <= RunDescription.MAX_ROUNDS) {
          best = forksOf(candidate.get(), lineup, runs, round);
          bestGain = gain;
        }
      }
    }
    best.forEach(planned -> candidates.remove(planned.fork().lineup().id()));
    return best;
  }

  private Optional<Candidate> candidateFor(
      Lineup lineup, List<RunDescription> runs, Sampling sampling) throws IOException {
    Optional<Candidate> candidate = candidates.get(lineup.id());
    if (candidate == null) {
      List<List<Row>> rows = new ArrayList<>();
      for (int side = 0; side < sides.size(); side++) {
        Optional<Lineup> own = namesake(lineup, runs.get(side));
        rows.add(
            own.isEmpty()
                ? List.of()
                : RunReader.rowsOf(sides.get(side).folder(), runs.get(side), own.get()));
      }
      candidate = Candidate.of(TrackedRatios.of(runs.get(0), lineup, rows), sampling.precision());
      candidates.put(lineup.id(), candidate);
    }
    return candidate;
  }

  private int lastRoundOf(Lineup lineup, List<RunDescription> runs) {
    for (int round = runs.get(0).lastRound(); round > runs.get(0).rounds(); round--) {
      for (String contender : lineup.contenders()) {
        Fork fork = new Fork(round, lineup, contender);
        if (sides.stream().anyMatch(side -> side.folder().holds(fork))) {
          return round;
        }
      }
    }
    return runs.get(0).rounds();
  }

  private List<PlannedFork> forksOf(
      Candidate candidate, Lineup lineup, List<RunDescription> runs, int round) {
    List<PlannedFork> set = new ArrayList<>();
    for (Entry entry : candidate.entries()) {
      Lineup own = namesake(lineup, runs.get(entry.side())).orElseThrow();
      set.add(
          new PlannedFork(
              sides.get(entry.side()),
              new Fork(round, own, entry.contender()),
              Duration.ofMillis(own.millis())));
    }
    Collections.rotate(set, 1 - round);
    return set;
  }

  private static Optional<Lineup> namesake(Lineup lineup, RunDescription run) {
    return run.cases().stream().filter(each -> each.id().equals(lineup.id())).findFirst();
  }
}
