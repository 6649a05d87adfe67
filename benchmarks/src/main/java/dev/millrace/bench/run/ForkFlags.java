package dev.millrace.bench.run;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The flags of the measured JVMs: the suite's own, and those that the user adds. */
public final class ForkFlags {
  private static final String LEAST_HEAP = "-Xms256m";
  private static final String MOST_HEAP = "-Xmx256m";
  private static final String COLLECTOR = "-XX:+UseG1GC";

  /** A fixed heap, touched in advance, keeps resizing and page faults out of the scores. */
  private static final List<String> OWN =
      List.of(LEAST_HEAP, MOST_HEAP, "-XX:+AlwaysPreTouch", COLLECTOR);

  private static final Pattern CHOOSES_COLLECTOR =
      Pattern.compile("-XX:\\+Use(Serial|Parallel|G1|Z|Shenandoah|Epsilon)GC");
  private static final Pattern SIZES_HEAP =
      Pattern.compile("-Xm[sx].*|-XX:(Min|Initial|Max)(HeapSize|RAM).*");

  private ForkFlags() {}

  /**
   * Returns the suite's flags and then the user's, whose collector or heap replaces the suite's. A
   * heap that is given only its maximum, or only its minimum, stays fixed.
   */
  public static List<String> with(List<String> users) {
    List<String> flags = new ArrayList<>(OWN);
    if (users.stream().anyMatch(CHOOSES_COLLECTOR.asMatchPredicate())) {
      flags.remove(COLLECTOR);
    }
    List<String> heap = users.stream().filter(SIZES_HEAP.asMatchPredicate()).toList();
    if (!heap.isEmpty()) {
      flags.removeAll(List.of(LEAST_HEAP, MOST_HEAP));
    }
    if (heap.size() == 1 && heap.get(0).startsWith("-Xm")) {
      flags.add((heap.get(0).startsWith("-Xmx") ? "-Xms" : "-Xmx") + heap.get(0).substring(4));
    }
    flags.addAll(users);
    return flags;
  }

  /** Returns what to give {@code --jvm-args} for the flags that a run recorded. */
  public static List<String> usersIn(List<String> recorded) {
    return IntStream.iterate(recorded.size(), from -> from >= 0, from -> from - 1)
        .mapToObj(from -> recorded.subList(from, recorded.size()))
        .filter(users -> with(users).equals(recorded))
        .findFirst()
        .orElse(recorded);
  }
}
