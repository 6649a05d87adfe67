package dev.millrace.timer;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.millrace.concurrent.Handles;
import dev.millrace.concurrent.Parking;
import dev.millrace.queue.ProducerWaiters;
import dev.millrace.timer.TimerSleepers.Sleep;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Timers, and the threads that wait for them, under one lock.
 *
 * <p>Whenever the lock is released while there are timers and sleepers, one of the {@link
 * TimerSleepers} is the leader. It has either been woken, or will wake as early as the {@link
 * Slack} demands. Whatever brings that time forward does so under the lock, and checks the leader's
 * alarm before it releases the lock. So a worker either chooses its alarm after the change, or has
 * its alarm checked.
 *
 * <p>No task runs under the lock, but it does limit how many timers one scheduler can take, on any
 * number of cores. Stripes would lift that limit, but the leader would have to watch several
 * queues, and timers with one deadline could change their order. A program that needs more can use
 * several schedulers. The lock is a monitor, so the JVM may spin briefly for it even with {@code
 * spinning(false)}, and on Java 21 to 23 a virtual thread keeps its carrier while it waits for the
 * lock or holds it.
 */
public final class TimerQueue {
  /** About 146 years. With longer delays, the difference of two deadlines could overflow. */
  private static final long LONGEST_DELAY = Long.MAX_VALUE / 2;

  private static final long FOR_EVER = Long.MAX_VALUE;

  private static final VarHandle SIZE = Handles.field(MethodHandles.lookup(), "size", int.class);

  /**
   * A monitor is cheaper to take than a {@code ReentrantLock}. Chosen on {@code timers.newest-1k}.
   */
  private final Object lock = new Object();

  private final Parking parking;
  private final ProducerWaiters producers;

  @GuardedBy("lock")
  private final DeadlineIndex index = new DeadlineIndex();

  @GuardedBy("lock")
  private final TimerSleepers sleepers;

  /** Only its length may be read without the lock. */
  private final Slack slack;

  /** Only statistics read this without the lock, so it is written without a fence. */
  private final AtomicLong arrivals = new AtomicLong();

  /**
   * Only {@link #size} reads this without the lock. A volatile store would add two fences to each
   * timer, and a call to a handle could overflow the stack in the middle of an edit.
   */
  @GuardedBy("lock")
  private int size;

  private volatile int capacity;

  /** While this is false, every task is in its own entry, and no search is needed. */
  @GuardedBy("lock")
  private boolean hasHadForeignEntry;

  /** Makes an empty queue with no slack. */
  public TimerQueue(int capacity, Parking parking) {
    this(capacity, 0, parking);
  }

  /** Makes an empty queue whose workers may wake up to {@code slackNanos} late. */
  public TimerQueue(int capacity, long slackNanos, Parking parking) {
    this.capacity = capacity;
    this.parking = parking;
    this.sleepers = new TimerSleepers(parking);
    this.slack = new Slack(slackNanos);
    this.producers = new ProducerWaiters(this::hasRoom, parking);
  }

  /** Returns where producers wait for room. */
  public ProducerWaiters producers() {
    return producers;
  }

  /** Counts the timers, due or not. It never blocks, and so may miss a change in progress. */
  public int size() {
    return (int) SIZE.getAcquire(this);
  }

  /** Whether there is no timer. Unlike {@link #size}, this is ordered with every change. */
  public boolean isEmpty() {
    return sizeUnderLock() == 0;
  }

  private boolean hasRoom() {
    return sizeUnderLock() < capacity;
  }

  private int sizeUnderLock() {
    synchronized (lock) {
      return size;
    }
  }

  /** Counts the entries that have ever been queued. Never blocks. */
  public long accepted() {
    return arrivals.get();
  }

  /** Whether there are more timers than threads that wait for one. */
  public boolean outnumbersWaiters() {
    synchronized (lock) {
      return size > sleepers.count();
    }
  }

  /** Returns the bound. */
  public int capacity() {
    return capacity;
  }

  /** Changes the bound. */
  public void setCapacity(int capacity) {
    synchronized (lock) {
      this.capacity = capacity;
      wakeInTime();
    }
    producers.signal();
  }

  /** Returns how late a worker may wake. */
  long slackNanos() {
    return slack.nanos();
  }

  /** Lets the timers that are due now leave without their slack. */
  public void hurry() {
    if (slack.nanos() > 0) {
      synchronized (lock) {
        slack.hurry(now());
        wakeInTime();
      }
    }
  }

  /** Lets a timer leave as soon as it is due, if it is queued. */
  public void waiveSlack(TimerEntry entry) {
    if (slack.nanos() > 0) {
      synchronized (lock) {
        if (entry.isQueued()) {
          slack.waive(entry);
          wakeInTime();
        }
      }
    }
  }

  /** From now on, lets every timer leave as soon as it is due. */
  public void endSlack() {
    if (slack.nanos() > 0) {
      synchronized (lock) {
        slack.end();
        wakeInTime();
      }
    }
  }

  /**
   * Returns an entry in which to offer a task. It is the task's own entry, if that is still unused.
   */
  public TimerEntry entryFor(Runnable task) {
    if (task instanceof ScheduledTask<?> own && own.isIn(this)) {
      TimerEntry entry = own.entry;
      if (entry.awaits(task)) {
        return entry;
      }
    }
    RunnableScheduledFuture<?> foreign = (RunnableScheduledFuture<?>) task;
    return new TimerEntry.Foreign(foreign, after(now(), foreign.getDelay(NANOSECONDS)));
  }

  /** Queues an entry, if there is room. */
  public boolean offer(TimerEntry entry) {
    return insert(entry, /* bounded= */ !entry.passesBound());
  }

  /**
   * Queues a periodic task's next run. It ignores the capacity, so that overload cannot end the
   * task.
   */
  public void putBack(TimerEntry entry) {
    insert(entry, /* bounded= */ false);
  }

  /** Returns the first task, due or not. */
  public @Nullable Runnable peek() {
    synchronized (lock) {
      TimerEntry first = index.first();
      return first == null ? null : first.task;
    }
  }

  /** Returns the due tasks among about so many of the earliest, roughly, and without the lock. */
  @SuppressWarnings("GuardedBy") // The race can only miss a task, or show one that has just left.
  public Stream<Runnable> glanceAtDue(int most) {
    long now = now();
    return index
        .glance(most)
        .filter(entry -> entry.dueAt() - now <= 0)
        .<Runnable>map(entry -> entry.task)
        .filter(Objects::nonNull);
  }

  /** Takes the first task, if it is due. */
  public @Nullable Runnable poll() {
    synchronized (lock) {
      TimerEntry first = index.first();
      return first != null && first.delayAt(now()) <= 0 ? take(first) : null;
    }
  }

  /** Waits for a due task. */
  public Runnable take() throws InterruptedException {
    return requireNonNull(poll(FOR_EVER));
  }

  /** Waits up to {@code nanos} for a due task. */
  public @Nullable Runnable poll(long nanos) throws InterruptedException {
    long start = now();
    Sleep sleep = null;
    while (true) {
      synchronized (lock) {
        try {
          if (sleep != null) {
            sleepers.remove(sleep);
          }
          if (Thread.interrupted()) {
            throw new InterruptedException();
          }
          TimerEntry first = index.first();
          long now = now();
          slack.looked(now);
          long delay = first == null ? FOR_EVER : first.delayAt(now);
          if (first != null && delay <= 0) {
            return take(first);
          }
          long patience = nanos == FOR_EVER ? FOR_EVER : Math.max(0, nanos) - (now - start);
          if (patience <= 0) {
            return null;
          }
          sleep = addSleeper(now, delay, patience);
        } finally {
          appointLeader();
        }
      }
      sleep.await(parking);
    }
  }

  @GuardedBy("lock")
  private Sleep addSleeper(long now, long delay, long patience) {
    Sleep sleep = new Sleep();
    if (patience != FOR_EVER) {
      sleep.endBy(after(now, patience));
    }
    if (size == 0) {
      sleepers.add(sleep, now);
    } else {
      long due = after(now, delay);
      sleepers.add(sleep, now, due, slack.latestWakeUp(due, isCrowded()), slack.nanos());
    }
    return sleep;
  }

  /** Moves due tasks, in order. One that the target refuses stays. */
  int drainDueTo(Consumer<? super Runnable> target, int limit) {
    synchronized (lock) {
      int moved = 0;
      for (int most = Math.min(limit, size); moved < most; moved++) {
        TimerEntry first = index.first();
        if (first == null || first.delayAt(now()) > 0) {
          break;
        }
        target.accept(requireNonNull(first.task));
        remove(first);
      }
      return moved;
    }
  }

  /** Takes every task, due or not, in order of deadline. */
  public List<Runnable> drain() {
    synchronized (lock) {
      List<Runnable> tasks = new ArrayList<>(size);
      for (TimerEntry first = index.first(); first != null; first = index.first()) {
        tasks.add(take(first));
      }
      return tasks;
    }
  }

  /** Takes an entry out, if it is queued. */
  public boolean remove(TimerEntry entry) {
    synchronized (lock) {
      if (!entry.isQueued()) {
        return false;
      }
      index.remove(entry);
      size--;
      slack.left(entry);
    }
    producers.signal();
    return true;
  }

  /** Whether a task is queued. */
  boolean contains(Object task) {
    return find(task) != null;
  }

  /** Takes out one entry of a task. */
  public boolean removeTask(Object task) {
    for (TimerEntry entry = find(task); entry != null; entry = find(task)) {
      if (remove(entry)) {
        return true;
      }
    }
    return false;
  }

  /** A timer knows its own entry, so only a user's object calls for a search. */
  private @Nullable TimerEntry find(Object task) {
    synchronized (lock) {
      if (task instanceof ScheduledTask<?> own && own.isIn(this)) {
        TimerEntry entry = own.entry;
        if (entry.isQueued() && entry.task == task) {
          return entry;
        }
      }
      return hasHadForeignEntry ? index.findForeign(task) : null;
    }
  }

  /**
   * Takes out the tasks that match, and says whether there were any. Both functions run with no
   * lock held.
   */
  public boolean removeIf(Predicate<? super Runnable> filter, Consumer<Runnable> afterEach) {
    boolean removed = false;
    for (Map.Entry<TimerEntry, Runnable> each : snapshot()) {
      if (filter.test(each.getValue()) && remove(each.getKey())) {
        removed = true;
        afterEach.accept(each.getValue());
      }
    }
    return removed;
  }

  /** Takes out the tasks that are not due within {@code nanos}, and returns them by deadline. */
  public List<Runnable> removeDueAfter(long nanos) {
    long now = now();
    List<Map.Entry<TimerEntry, Runnable>> late =
        snapshot().stream()
            .filter(each -> each.getKey().delayAt(now) > nanos)
            .sorted(Map.Entry.comparingByKey(TimerEntry::compareDueTimes))
            .toList();
    List<Runnable> removed = new ArrayList<>(late.size());
    for (Map.Entry<TimerEntry, Runnable> each : late) {
      if (remove(each.getKey())) {
        removed.add(each.getValue());
      }
    }
    return removed;
  }

  /** Returns each entry with its task, in no useful order. */
  List<Map.Entry<TimerEntry, Runnable>> snapshot() {
    synchronized (lock) {
      return index
          .live()
          .map(entry -> Map.<TimerEntry, Runnable>entry(entry, requireNonNull(entry.task)))
          .toList();
    }
  }

  /** Reads the clock that deadlines go by. */
  public long now() {
    return parking.nanoTime();
  }

  /** Returns the deadline so long after a reading of that clock. */
  public static long after(long time, long delay) {
    return time + Math.max(0, Math.min(delay, LONGEST_DELAY));
  }

  private boolean insert(TimerEntry entry, boolean bounded) {
    synchronized (lock) {
      if (bounded && size >= capacity) {
        return false;
      }
      if (entry instanceof TimerEntry.Foreign foreign) {
        foreign.enter(now());
        hasHadForeignEntry = true;
      }
      entry.arrival = arrivals.getPlain() + 1;
      arrivals.setRelease(entry.arrival);
      boolean first = index.add(entry);
      size++;
      if (first || (slack.nanos() > 0 && isCrowded())) {
        wakeInTime();
      } else {
        appointLeader();
      }
      return true;
    }
  }

  @GuardedBy("lock")
  private Runnable take(TimerEntry first) {
    Runnable task = requireNonNull(first.task);
    index.removeFirst(first);
    size--;
    slack.left(first);
    producers.signal();
    return task;
  }

  /** From half full, due timers leave at once, so that the rest is room for a burst. */
  @GuardedBy("lock")
  private boolean isCrowded() {
    return size >= capacity - size;
  }

  @GuardedBy("lock")
  private void appointLeader() {
    if (!sleepers.hasLeader()) {
      wakeInTime();
    }
  }

  /** It needs no memory and calls no user's code, so it cannot strand the sleepers. */
  @GuardedBy("lock")
  private void wakeInTime() {
    if (size > 0) {
      sleepers.wakeBy(slack.latestWakeUp(index.earliestDue(), isCrowded()));
    }
  }
}
