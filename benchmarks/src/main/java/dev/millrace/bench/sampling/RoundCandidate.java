package dev.millrace.bench.sampling;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The forks of one case that would be most worth another round.
 *
 * @param entries who would run
 * @param gainPerFork what the round would be worth, over its number of forks
 */
record RoundCandidate(List<BuildContender> entries, double gainPerFork) {
  /**
   * Chooses the forks for one case, unless all its ratios are precise. It takes the ratios in order
   * of gain. It adds a ratio's forks if their gain for each fork is at least half of the average so
   * far.
   */
  static Optional<RoundCandidate> of(List<TrackedRatio> ratios, double precision) {
    List<TrackedRatio> byGain =
        ratios.stream()
            .filter(ratio -> !ratio.isPrecise(precision))
            .sorted(Comparator.comparingDouble(ratio -> -ratio.gain(precision)))
            .toList();
    Set<BuildContender> entries = new LinkedHashSet<>();
    double total = 0;
    for (TrackedRatio ratio : byGain) {
      long added = ratio.entries().stream().filter(entry -> !entries.contains(entry)).count();
      double gain = ratio.gain(precision);
      if (entries.isEmpty() || gain >= added * total / entries.size() / 2) {
        entries.addAll(ratio.entries());
        total += gain;
      }
    }
    return entries.isEmpty()
        ? Optional.empty()
        : Optional.of(new RoundCandidate(List.copyOf(entries), total / entries.size()));
  }
}
