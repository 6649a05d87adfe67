package dev.millrace.bench.result;

import java.util.List;

/**
 * Says which forks took turns with which: those of one run that have the same round.
 *
 * @param pairingId the run's; empty if its forks took no turns
 * @param numbers the round of each fork of a sample
 */
public record Rounds(String pairingId, List<Integer> numbers) {
  static final Rounds UNPAIRED = new Rounds("", List.of());

  List<Integer> sharedWith(Rounds other) {
    return pairingId.isEmpty() || !pairingId.equals(other.pairingId)
        ? List.of()
        : numbers.stream().filter(other.numbers::contains).toList();
  }
}
