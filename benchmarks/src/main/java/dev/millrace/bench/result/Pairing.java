package dev.millrace.bench.result;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.Function;

/**
 * The rows of two inputs, matched.
 *
 * @param pairs the rows that both have
 * @param onlyOld the rows that have vanished
 * @param onlyNew the rows that have appeared
 */
public record Pairing(List<RowPair> pairs, List<Row> onlyOld, List<Row> onlyNew) {

  /**
   * Pairs equal measurements first, and then what is left by name, and by benchmark and parameters.
   * A case whose class was renamed is the same case, and a benchmark that failed, or is now
   * measured in another way, must not pass for one that has vanished.
   */
  static Pairing of(List<Row> oldRows, List<Row> newRows) {
    return new Pairing(List.of(), oldRows, newRows)
        .pairedBy(Row::key)
        .pairedBy(Row::label)
        .pairedBy(row -> List.of(row.key().benchmark(), row.key().params(), row.key().mode()))
        .pairedBy(row -> List.of(row.key().benchmark(), row.key().params()));
  }

  private Pairing pairedBy(Function<Row, Object> identity) {
    Map<Object, Queue<Row>> candidates = new HashMap<>();
    for (Row row : onlyNew) {
      candidates.computeIfAbsent(identity.apply(row), any -> new ArrayDeque<>()).add(row);
    }
    List<RowPair> found = new ArrayList<>(pairs);
    List<Row> leftOver = new ArrayList<>();
    Set<Row> taken = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Row before : onlyOld) {
      Queue<Row> partners = candidates.get(identity.apply(before));
      if (partners == null || partners.isEmpty()) {
        leftOver.add(before);
      } else {
        Row after = partners.remove();
        taken.add(after);
        found.add(new RowPair(before, after));
      }
    }
    return new Pairing(
        found, leftOver, onlyNew.stream().filter(row -> !taken.contains(row)).toList());
  }
}
