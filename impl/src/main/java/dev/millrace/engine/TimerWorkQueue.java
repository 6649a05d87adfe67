package dev.millrace.engine;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.millrace.queue.ProducerWaiters;
import dev.millrace.timer.TimerEntry;
import dev.millrace.timer.TimerQueue;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A scheduler's timers. It accepts {@link TimerEntry} objects, and returns the tasks inside them.
 */
final class TimerWorkQueue implements WorkQueue {
  /** A worker that must stay for a pending timer would spin, if its keep-alive time were tiny. */
  private static final long SHORTEST_WAIT_NANOS = MILLISECONDS.toNanos(100);

  /** The very first entries may be those of cancelled timers. */
  private static final int HEADS_AT_A_GLANCE = 256;

  private final TimerQueue timers;

  TimerWorkQueue(TimerQueue timers) {
    this.timers = timers;
  }

  @Override
  public boolean offer(Runnable entry) {
    return timers.offer((TimerEntry) entry);
  }

  @Override
  public @Nullable Runnable pollIfCheap() {
    return null;
  }

  @Override
  public @Nullable Runnable poll(long nanos) throws InterruptedException {
    return timers.poll(isEmpty() ? nanos : Math.max(nanos, SHORTEST_WAIT_NANOS));
  }

  @Override
  public Runnable take() throws InterruptedException {
    return timers.take();
  }

  @Override
  public boolean withdraw(Runnable entry) {
    return timers.remove((TimerEntry) entry);
  }

  @Override
  public boolean removeIf(Scope scope, Predicate<Runnable> filter, Consumer<Runnable> afterEach) {
    if (scope == Scope.WHOLE_QUEUE) {
      return timers.removeIf(filter, afterEach);
    }
    boolean removed = false;
    for (Runnable first = timers.peek();
        first != null && filter.test(first) && timers.removeTask(first);
        first = timers.peek()) {
      afterEach.accept(first);
      removed = true;
    }
    return removed;
  }

  @Override
  public List<Runnable> drain() {
    return timers.drain();
  }

  @Override
  public boolean isEmpty() {
    return timers.isEmpty();
  }

  /**
   * No thread is started when a timer becomes due, so each timer needs a free worker in advance.
   */
  @Override
  public boolean needsMoreThan(int workers) {
    return workers == 0 ? !isEmpty() : timers.outnumbersWaiters();
  }

  @Override
  public long accepted() {
    return timers.accepted();
  }

  @Override
  public List<Runnable> heads() {
    return Stream.ofNullable(timers.peek()).toList();
  }

  @Override
  public int size() {
    return timers.size();
  }

  @Override
  public Stream<Runnable> glance() {
    return timers.glanceAtDue(Integer.MAX_VALUE);
  }

  @Override
  public Stream<Runnable> glanceAtHeads() {
    return timers.glanceAtDue(HEADS_AT_A_GLANCE);
  }

  @Override
  public int capacity() {
    return timers.capacity();
  }

  @Override
  public void setCapacity(int capacity) {
    timers.setCapacity(capacity);
  }

  @Override
  public ProducerWaiters submitters() {
    return timers.producers();
  }
}
