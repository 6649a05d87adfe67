package dev.millrace.bench.workload.service;

import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds the fewest threads that give about the best throughput, knowing nothing of the work. */
final class FixedSizeSearch {
  /** A size is about as good as the best if it gives this share of its throughput. */
  private static final double ABOUT_AS_GOOD = 0.95;

  /** Each halves the gaps on both sides of the choice, so it ends within about 6% of the best. */
  private static final int REFINEMENTS = 3;

  /** Measures a size. */
  interface Meter {
    double perSecond(int threads) throws InterruptedException;
  }

  private final Meter meter;
  private final NavigableMap<Integer, Double> tried = new TreeMap<>();

  FixedSizeSearch(Meter meter) {
    this.meter = meter;
  }

  /** Doubles the size until two doublings have gained nothing, and then looks between sizes. */
  int search(int maxThreads) throws InterruptedException {
    int size = 1;
    measure(size);
    while (size < maxThreads && size < 4 * choice()) {
      size = Math.min(maxThreads, 2 * size);
      measure(size);
    }
    for (int i = 0; i < REFINEMENTS; i++) {
      int choice = choice();
      measureHalfway(choice, tried.lowerKey(choice));
      measureHalfway(choice, tried.higherKey(choice));
    }
    return choice();
  }

  List<Timeline.Trial> trials() {
    return tried.entrySet().stream()
        .map(each -> new Timeline.Trial(each.getKey(), each.getValue()))
        .toList();
  }

  private int choice() {
    double enough = ABOUT_AS_GOOD * Collections.max(tried.values());
    return tried.entrySet().stream()
        .filter(each -> each.getValue() >= enough)
        .findFirst()
        .orElseThrow()
        .getKey();
  }

  private void measureHalfway(int size, @Nullable Integer neighbour) throws InterruptedException {
    if (neighbour != null) {
      measure((size + neighbour) / 2);
    }
  }

  private void measure(int size) throws InterruptedException {
    if (!tried.containsKey(size)) {
      tried.put(size, meter.perSecond(size));
    }
  }
}
