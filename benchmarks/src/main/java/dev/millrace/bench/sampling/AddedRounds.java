package dev.millrace.bench.sampling;

import dev.millrace.bench.result.Row;
import dev.millrace.bench.result.RunReader;
import dev.millrace.bench.run.Fork;
import dev.millrace.bench.run.PlannedCase;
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
  private final Map<String, Optional<RoundCandidate>> candidates = new HashMap<>();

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
    for (PlannedCase plannedCase : runs.get(0).cases()) {
      Optional<RoundCandidate> candidate = candidateFor(plannedCase, runs, sampling);
      if (candidate.isEmpty()) {
        continue;
      }
      double gain = candidate.get().gainPerFork() / plannedCase.millis();
      long millis = (long) plannedCase.millis() * candidate.get().entries().size();
      if (gain > bestGain && millis <= sampling.left().toMillis()) {
        int round = lastRoundOf(plannedCase, runs) + 1;
        if (round <= RunDescription.MAX_ROUNDS) {
          best = forksOf(candidate.get(), plannedCase, runs, round);
          bestGain = gain;
        }
      }
    }
    best.forEach(planned -> candidates.remove(planned.fork().plannedCase().id()));
    return best;
  }

  private Optional<RoundCandidate> candidateFor(
      PlannedCase plannedCase, List<RunDescription> runs, Sampling sampling) throws IOException {
    Optional<RoundCandidate> candidate = candidates.get(plannedCase.id());
    if (candidate == null) {
      List<List<Row>> rows = new ArrayList<>();
      for (int side = 0; side < sides.size(); side++) {
        Optional<PlannedCase> own = runs.get(side).caseNamed(plannedCase.id());
        rows.add(
            own.isEmpty()
                ? List.of()
                : RunReader.rowsOf(sides.get(side).folder(), runs.get(side), own.get()));
      }
      candidate =
          RoundCandidate.of(TrackedRatios.of(runs.get(0), plannedCase, rows), sampling.precision());
      candidates.put(plannedCase.id(), candidate);
    }
    return candidate;
  }

  private int lastRoundOf(PlannedCase plannedCase, List<RunDescription> runs) {
    for (int round = runs.get(0).lastRound(); round > runs.get(0).rounds(); round--) {
      for (String contender : plannedCase.contenders()) {
        Fork fork = new Fork(round, plannedCase, contender);
        if (sides.stream().anyMatch(side -> side.folder().holds(fork))) {
          return round;
        }
      }
    }
    return runs.get(0).rounds();
  }

  private List<PlannedFork> forksOf(
      RoundCandidate candidate, PlannedCase plannedCase, List<RunDescription> runs, int round) {
    List<PlannedFork> set = new ArrayList<>();
    for (BuildContender entry : candidate.entries()) {
      PlannedCase own = runs.get(entry.side()).caseNamed(plannedCase.id()).orElseThrow();
      set.add(
          new PlannedFork(
              sides.get(entry.side()),
              new Fork(round, own, entry.contender()),
              Duration.ofMillis(own.millis())));
    }
    Collections.rotate(set, 1 - round);
    return set;
  }
}
