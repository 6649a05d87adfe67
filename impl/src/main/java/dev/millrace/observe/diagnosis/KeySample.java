package dev.millrace.observe.diagnosis;

import static java.util.Objects.requireNonNull;

import dev.millrace.queue.Key;
import dev.millrace.queue.KeyState;
import dev.millrace.task.Job;
import dev.millrace.task.Labels;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A key that has tasks waiting.
 *
 * @param name in quotes
 * @param blockedBy the worker that last took one of its tasks, if it may run no more of them
 * @param awaitsItself whether that worker waits for one of this key's queued tasks
 */
record KeySample(String name, int waiting, @Nullable WorkerSample blockedBy, boolean awaitsItself) {
  /** So many keys are named: the fullest, and the fullest of those that a long task holds up. */
  private static final int MOST_KEYS = 3;

  /** Counts the queued tasks by key. */
  static final class Counter {
    private static final class Count {
      final Key key;
      int waiting;
      @Nullable WorkerSample blockedBy;
      boolean awaitsItself;

      Count(Key key) {
        this.key = key;
      }

      boolean isHeldUp() {
        return blockedBy != null && blockedBy.stayed();
      }
    }

    private final Map<Long, WorkerSample> workers = new HashMap<>();
    private final IdentityHashMap<KeyState, Count> counts = new IdentityHashMap<>();

    Counter(List<WorkerSample> busy) {
      busy.forEach(worker -> workers.put(worker.id(), worker));
    }

    void visit(Runnable entry) {
      if (!(entry instanceof Job job) || job.key() == null) {
        return;
      }
      Key key = requireNonNull(job.key());
      KeyState state = key.state();
      if (state != null) {
        Count count = counts.computeIfAbsent(state, unused -> newCount(key, state));
        count.waiting++;
        Object awaited = count.blockedBy == null ? null : count.blockedBy.blocker();
        count.awaitsItself |= awaited != null && awaited == job.future();
      }
    }

    private Count newCount(Key key, KeyState state) {
      Count count = new Count(key);
      Thread worker = state.lastWorker();
      count.blockedBy = worker != null && state.isAtLimit() ? workers.get(worker.getId()) : null;
      return count;
    }

    /** Returns a few keys, the fullest first. */
    List<KeySample> result() {
      List<Count> fullest =
          counts.values().stream()
              .sorted(Comparator.comparingInt(count -> -count.waiting))
              .toList();
      return Stream.of(
              fullest.stream(),
              fullest.stream().filter(Count::isHeldUp),
              fullest.stream().filter(count -> count.awaitsItself))
          .flatMap(some -> some.limit(MOST_KEYS))
          .distinct()
          .map(
              count ->
                  new KeySample(
                      Labels.ofKey(count.key), count.waiting, count.blockedBy, count.awaitsItself))
          .toList();
    }
  }
}
