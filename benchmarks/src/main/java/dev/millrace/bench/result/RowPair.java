package dev.millrace.bench.result;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The two sides' rows for one benchmark with the same parameters.
 *
 * @param before the old side's
 * @param after the new side's
 */
public record RowPair(Row before, Row after) {
  /** Returns the name of both. */
  public String label() {
    return before.label();
  }

  /** Returns whether both were measured in the same way, so that their scores can be divided. */
  public boolean comparable() {
    return differences().isEmpty();
  }

  /** Returns each side's caveat of one kind, as a clause that names the side. */
  public List<String> caveats(Function<Caveats, Optional<String>> kind) {
    Optional<String> old = kind.apply(before.caveats());
    Optional<String> now = kind.apply(after.caveats());
    if (old.equals(now)) {
      return old.map(text -> "on both sides, " + text).stream().toList();
    }
    return Stream.of(old.map(text -> "in old, " + text), now.map(text -> "in new, " + text))
        .flatMap(Optional::stream)
        .toList();
  }

  /** Returns the reasons why this pair cannot pass. */
  List<String> obstacles() {
    List<String> obstacles = new ArrayList<>(caveats(Caveats::obstacle));
    if (!before.key().mode().equals(Key.UNKNOWN) && !after.key().mode().equals(Key.UNKNOWN)) {
      obstacles.addAll(differences());
    }
    return obstacles;
  }

  private List<String> differences() {
    List<String> found = new ArrayList<>();
    addDifference(found, "case's revision", Key::revision);
    addDifference(found, "mode", Key::mode);
    addDifference(found, "number of threads", Key::threads);
    if (before.key().mode().equals(after.key().mode())) {
      addDifference(found, "batch size", Key::batchSize);
    }
    addDifference(found, "repeat number", Key::repeat);
    return found;
  }

  private void addDifference(List<String> found, String name, Function<Key, Object> part) {
    Object old = part.apply(before.key());
    Object now = part.apply(after.key());
    if (!old.equals(now)) {
      found.add("the " + name + " changed from " + old + " to " + now);
    }
  }
}
