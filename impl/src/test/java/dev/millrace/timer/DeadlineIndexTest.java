package dev.millrace.timer;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeadlineIndexTest {
  /** The share of timers with one common delay decides how many go to the line. */
  @ParameterizedTest
  @ValueSource(doubles = {0, 0.5, 0.95, 1})
  void agreesWithASortedListAsItGrowsAndShrinks(double inOrder) {
    Random random = new Random(1);
    DeadlineIndex index = new DeadlineIndex();
    List<TimerEntry> model = new ArrayList<>();
    RunnableScheduledFuture<?> task =
        (RunnableScheduledFuture<?>)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {RunnableScheduledFuture.class},
                (p, m, a) -> null);
    for (int step = 1; step <= 40_000; step++) {
      boolean growing = step / 4_000 % 2 == 0;
      if (model.isEmpty() || random.nextInt(10) < (growing ? 7 : 3)) {
        // It passes Long.MAX_VALUE on the way, and has equal deadlines.
        long now = Long.MAX_VALUE - 5_000 + step / 3;
        TimerEntry entry =
            new TimerEntry(
                task, now + (random.nextDouble() < inOrder ? 500 : random.nextInt(1_000)));
        entry.arrival = step;
        int place = model.size();
        while (place > 0 && model.get(place - 1).deadline - entry.deadline > 0) {
          place--;
        }
        model.add(place, entry);
        index.add(entry);
      } else if (random.nextInt(4) == 0) {
        TimerEntry first = index.first();
        assertThat(first).isSameAs(model.remove(0));
        index.removeFirst(first);
      } else {
        int[] places = {0, model.size() - 1, random.nextInt(model.size())};
        index.remove(model.remove(places[random.nextInt(3)]));
      }
      if (step % 1_000 == 0) {
        assertThat(index.live().collect(Collectors.toSet())).isEqualTo(Set.copyOf(model));
      }
    }
  }
}
