package dev.millrace.bench.result;

import dev.millrace.bench.run.Fork;
import dev.millrace.bench.run.Lineup;
import dev.millrace.bench.run.RunDescription;
import dev.millrace.bench.run.RunFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Everything that a run folder holds.
 *
 * @param description its {@code run.json}
 * @param samples by case, then by contender; one that failed or has no finished fork is absent
 */
public record RunResults(RunDescription description, Map<String, Map<String, Sample>> samples) {

  /** Reads a folder, whether or not its run finished. */
  public static RunResults read(RunFolder folder) throws IOException {
    RunDescription description = folder.description();
    Map<String, Map<String, Sample>> samples = new TreeMap<>();
    for (Lineup lineup : description.cases()) {
      for (String contender : lineup.contenders()) {
        List<Observation> forks = readForks(folder, description.rounds(), lineup, contender);
        if (!forks.isEmpty() && !description.failed(lineup, contender)) {
          samples
              .computeIfAbsent(lineup.id(), id -> new TreeMap<>())
              .put(contender, new Sample(forks));
        }
      }
    }
    return new RunResults(description, samples);
  }

  /** Returns a contender's forks on a case, unless it failed there or has none. */
  public Optional<Sample> sample(Lineup lineup, String contender) {
    return Optional.ofNullable(samples.getOrDefault(lineup.id(), Map.of()).get(contender));
  }

  private static List<Observation> readForks(
      RunFolder folder, int rounds, Lineup lineup, String contender) throws IOException {
    List<Observation> forks = new ArrayList<>();
    for (int round = 1; round <= rounds; round++) {
      Path file = folder.resultFile(new Fork(round, lineup, contender));
      if (Files.exists(file)) {
        forks.add(Observation.read(file));
      }
    }
    return forks;
  }
}
