package dev.millrace.bench.report.content;

import dev.millrace.bench.run.RunDescription;
import dev.millrace.toolkit.BadFileException;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Runs of several builds, in order of date.
 *
 * @param runs the oldest first
 * @param setups each combination of machine, JVM and flags, in order of first use
 */
record History(List<Input> runs, List<Map<String, String>> setups) {
  /** More runs than this cannot be read side by side. */
  private static final int MOST_COLUMNS = 4;

  /** Returns the history, if some setup has measured two builds. */
  static Optional<History> of(List<Input> inputs) throws BadFileException {
    // A run counts once, and the old side of run --against is no later point in time.
    Set<RunDescription> seen = new HashSet<>();
    inputs.forEach(
        input ->
            input.results().against().flatMap(old -> old.results().run()).ifPresent(seen::add));
    List<Input> runs = new ArrayList<>();
    Map<Map<String, String>, Set<String>> builds = new HashMap<>();
    for (Input input : inputs) {
      if (input.run().selection().preset().measures() && seen.add(input.run())) {
        runs.add(input);
        builds.computeIfAbsent(setupOf(input), any -> new HashSet<>()).add(buildOf(input));
      }
    }
    if (builds.values().stream().allMatch(each -> each.size() < 2)) {
      return Optional.empty();
    }
    Map<Integer, Instant> dates = new HashMap<>();
    for (Input input : runs) {
      dates.put(input.number(), date(input));
    }
    runs.sort(Comparator.comparing(input -> dates.get(input.number())));
    return Optional.of(new History(runs, runs.stream().map(History::setupOf).distinct().toList()));
  }

  /** Returns the runs that the rest of the report shows: all of them, or else the latest. */
  List<Input> detailed(List<Input> all) {
    Input latest = latest();
    return fitsSideBySide(all)
        ? all
        : List.of(new Input(latest.number(), "", latest.results(), latest.baseline()));
  }

  static boolean fitsSideBySide(List<Input> all) {
    return all.size() <= MOST_COLUMNS;
  }

  Input latest() {
    return runs.get(runs.size() - 1);
  }

  /** Returns what a run's setup is called, which is empty if all have the same. */
  String setupName(Input run) {
    return setups.size() == 1 ? "" : "Setup " + (setups.indexOf(setupOf(run)) + 1);
  }

  static String buildOf(Input run) {
    return Names.build(run.run().build());
  }

  static String dayOf(Input run) {
    return run.run().date().replaceFirst("T.*", "");
  }

  private static Map<String, String> setupOf(Input run) {
    return run.results().environment();
  }

  private static Instant date(Input run) throws BadFileException {
    try {
      return Instant.parse(run.run().date());
    } catch (DateTimeParseException e) {
      throw new BadFileException(
          run.results().source(), "its date is not in ISO 8601, so the runs cannot be ordered");
    }
  }
}
