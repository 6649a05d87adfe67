package dev.millrace.toolkit;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Shortens labels that stand together. It cuts what they share, and keeps where they differ. */
public final class Abbreviations {
  private static final int WIDEST_REACH = 40;

  private Abbreviations() {}

  /** Returns the labels in order, each cut until it fits. Those that differed still do. */
  public static List<String> of(List<String> labels, Predicate<String> fits) {
    Map<String, String> byLabel = new HashMap<>();
    Set<String> taken = labels.stream().filter(fits).collect(Collectors.toCollection(HashSet::new));
    for (String label : labels.stream().distinct().filter(fits.negate()).toList()) {
      int[] letters = label.codePoints().toArray();
      int[] marks = marks(letters, labels);
      String cut =
          IntStream.iterate(WIDEST_REACH, reach -> reach > 0, reach -> reach - 1)
              .mapToObj(reach -> around(letters, marks, reach))
              .filter(fits.and(each -> !taken.contains(each)))
              .findFirst()
              .orElseGet(() -> numbered(label, labels.indexOf(label) + 1, fits));
      taken.add(cut);
      byLabel.put(label, cut);
    }
    return labels.stream().map(label -> byLabel.getOrDefault(label, label)).toList();
  }

  /** Returns a label's two ends, and each place at which another label parts from it. */
  private static int[] marks(int[] letters, List<String> labels) {
    return IntStream.concat(
            IntStream.of(0, letters.length),
            labels.stream()
                .mapToInt(other -> Arrays.mismatch(letters, other.codePoints().toArray())))
        .filter(at -> at >= 0)
        .distinct()
        .toArray();
  }

  private static String around(int[] letters, int[] marks, int reach) {
    BitSet kept = new BitSet();
    for (int mark : marks) {
      kept.set(Math.max(0, mark - reach), mark + reach);
    }
    StringBuilder cut = new StringBuilder();
    for (int at = 0; at < letters.length; at++) {
      if (kept.get(at)) {
        cut.appendCodePoint(letters[at]);
      } else if (kept.get(at - 1)) {
        cut.append('…');
      }
    }
    return cut.toString();
  }

  /** A label that differs in too many places is told by its place in the list. */
  private static String numbered(String label, int place, Predicate<String> fits) {
    return IntStream.iterate(WIDEST_REACH, longest -> longest > 2, longest -> longest - 2)
        .mapToObj(longest -> Text.shortened(label, longest) + " #" + place)
        .filter(fits)
        .findFirst()
        .orElse("#" + place);
  }
}
