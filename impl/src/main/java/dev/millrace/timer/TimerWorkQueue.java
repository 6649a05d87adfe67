package dev.millrace.timer;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.millrace.queue.ProducerWaiters;
import dev.millrace.queue.WorkQueue;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A scheduler's timers. It accepts {@link TimerEntry} objects, and returns the tasks inside them.
 */
public final class TimerWorkQueue implements WorkQueue<Runnable> {
  /** A worker that must stay for a pending timer would spin, if its keep-alive time were tiny. */
  private static final long SHORTEST_WAIT_NANOS = MILLISECONDS.toNanos(100);

  /** The very first entries may be those of cancelled timers. */
  private static final int HEADS_AT_A_GLANCE = 256;

  private final TimerQueue timers;

  public TimerWorkQueue(TimerQueue timers) {
    this.timers = timers;
  }

  @Override
  public boolean offer(Runnable entry) {
    return timers.offer((TimerEntry) entry);
  }

  @Override
  public @Nullable Runnable poll() {
    return timers.poll();
  }

  @Override
  public @Nullable Runnable awaitItem(boolean timed, long nanos) throws InterruptedException {
    return timed
        ? timers.poll(isEmpty() ? nanos : Math.max(nanos, SHORTEST_WAIT_NANOS))
        : timers.take();
  }

  @Override
  public boolean withdraw(Runnable entry) {
    return timers.remove((TimerEntry) entry);
  }

  /** Only the first timer has a known place in the order, so this visits no other. */
  @Override
  public @Nullable Runnable removeFirst(Predicate<? super Runnable> filter, int mostVisits) {
    Runnable first = timers.peek();
    return first != null && filter.test(first) && timers.removeTask(first) ? first : null;
  }

  @Override
  public boolean removeAll(
      Predicate<? super Runnable> filter, Consumer<? super Runnable> afterEach) {
    return timers.removeIf(filter, afterEach::accept);
  }

  @Override
  public boolean holdsTimers() {
    return true;
  }

  @Override
  public List<Runnable> takeAll() {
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
  public long slackNanos() {
    return timers.slackNanos();
  }

  @Override
  public void hurry() {
    timers.hurry();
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
  public ProducerWaiters producers() {
    return timers.producers();
  }
}
