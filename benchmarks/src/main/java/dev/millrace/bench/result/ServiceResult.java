package dev.millrace.bench.result;

import dev.millrace.bench.contender.Family;
import dev.millrace.bench.contender.SizingPools;
import dev.millrace.bench.run.Fork;
import dev.millrace.bench.run.JsonFiles;
import dev.millrace.bench.run.PlannedCase;
import dev.millrace.bench.run.RunDescription;
import dev.millrace.bench.run.RunFolder;
import dev.millrace.bench.workload.service.Outcomes;
import dev.millrace.bench.workload.service.Timeline;
import dev.millrace.toolkit.BadFileException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The timelines of one service case.
 *
 * @param plannedCase the case
 * @param timelines each round's, by contender; none of them is empty, and all have the same phases
 */
public record ServiceResult(PlannedCase plannedCase, Map<String, List<Timeline>> timelines) {
  /** Reads the timelines of those who have a fork and have not failed, if there are any. */
  static Optional<ServiceResult> read(RunFolder folder, RunDescription run, PlannedCase plannedCase)
      throws IOException {
    Map<String, List<Timeline>> timelines = new LinkedHashMap<>();
    Set<List<String>> phaseNames = new HashSet<>();
    for (String contender : plannedCase.contenders()) {
      for (Fork fork : run.possibleForks(plannedCase, contender)) {
        if (folder.holds(fork) && !run.failed(plannedCase, contender)) {
          Timeline timeline = timelineOf(folder, fork);
          phaseNames.add(timeline.phases().stream().map(Timeline.Phase::name).toList());
          if (phaseNames.size() > 1) {
            throw new BadFileException(
                folder.timelineFile(fork), "its phases differ from those of the other forks");
          }
          timelines.computeIfAbsent(contender, any -> new ArrayList<>()).add(timeline);
        }
      }
    }
    return timelines.isEmpty()
        ? Optional.empty()
        : Optional.of(new ServiceResult(plannedCase, timelines));
  }

  static Timeline timelineOf(RunFolder folder, Fork fork) throws IOException {
    return JsonFiles.read(
        folder.timelineFile(fork), "a timeline", json -> JsonFiles.value(json, Timeline.class));
  }

  /** Returns whether it is scored against the best fixed size, and not against a deadline. */
  public boolean sizing() {
    return plannedCase.family().equals(Family.SIZING);
  }

  /** Returns whether its timelines say how long the callers waited. */
  public boolean hasWaits() {
    return phases().stream().anyMatch(phase -> phase.outcomes() != null);
  }

  /** Returns the load, in a sentence. */
  public String load() {
    return any().load();
  }

  /** Returns one fork's phases, for their names and lengths. */
  public List<Timeline.Phase> phases() {
    return any().phases();
  }

  /** Returns a contender's score in each phase; none if it has no timeline. */
  public List<PhaseScore> scores(String contender) {
    return timelines.containsKey(contender)
        ? IntStream.range(0, phases().size()).mapToObj(phase -> score(contender, phase)).toList()
        : List.of();
  }

  private PhaseScore score(String contender, int phase) {
    List<Timeline.Phase> rounds = roundsOf(contender, phase);
    double bestFixed = mean(roundsOf(SizingPools.BEST_FIXED, phase), Timeline.Phase::perSecond);
    return new PhaseScore(
        mean(rounds, Timeline.Phase::perSecond),
        mean(rounds, Timeline.Phase::threads),
        rounds.stream()
            .map(round -> round.perSecond() / (sizing() ? bestFixed : round.possiblePerSecond()))
            .filter(Double::isFinite)
            .toList(),
        rounds.stream()
            .flatMap(round -> Stream.ofNullable(round.outcomes()))
            .reduce(Outcomes::plus));
  }

  private List<Timeline.Phase> roundsOf(String contender, int phase) {
    return timelines.getOrDefault(contender, List.of()).stream()
        .map(timeline -> timeline.phases().get(phase))
        .toList();
  }

  private Timeline any() {
    return timelines.values().iterator().next().get(0);
  }

  private static double mean(List<Timeline.Phase> rounds, ToDoubleFunction<Timeline.Phase> figure) {
    return rounds.stream().mapToDouble(figure).average().orElse(0);
  }
}
