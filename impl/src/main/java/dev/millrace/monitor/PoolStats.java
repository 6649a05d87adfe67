package dev.millrace.monitor;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;

/**
 * An immutable snapshot of a pool, with a readable {@code toString}. Its figures are read one after
 * another, so they agree exactly only while the pool is at rest. Millrace implements this, and may
 * add methods.
 */
public interface PoolStats {
  /** {@return the pool's name, which is empty if it came from a constructor} */
  String name();

  /** {@return where it is in its life} */
  PoolState state();

  /** {@return the threads that it keeps when idle} */
  int coreThreads();

  /** {@return the most threads that it may have} */
  int maxThreads();

  /** {@return the most tasks that may wait} */
  int queueCapacity();

  /** {@return how long an idle thread waits for a task before it ends} */
  Duration keepAlive();

  /** {@return the threads that it has} */
  int threads();

  /** {@return the threads that are running a task} */
  int activeThreads();

  /** {@return the most threads that it has had at once} */
  int largestThreads();

  /** {@return the tasks that wait, or a scheduler's pending timers} */
  int queueDepth();

  /** {@return the keys that have a task running or waiting, if the pool has {@code perKey}} */
  OptionalInt keys();

  /** {@return how many of the waiting tasks wait for others of their keys, and not for a thread} */
  int waitingForKey();

  /** {@return the most that the waiting tasks may weigh, if that bound is on} */
  OptionalLong queueWeight();

  /** {@return what they weigh now, if the pool has a weigher} */
  OptionalLong queuedWeight();

  /** {@return whether each task gets a new virtual thread} */
  boolean virtualThreads();

  /** {@return the tasks that it has accepted} Each run of a periodic task counts. */
  long submitted();

  /** {@return the tasks that its workers have finished with, those that failed included} */
  long completed();

  /**
   * {@return the tasks that threw} That includes tasks inside the pool's own futures, whether or
   * not anybody calls {@code get}, and even if a rejection policy ran them on another thread. The
   * pool cannot see a failure inside a future that was made elsewhere, such as a {@code
   * CompletableFuture}.
   */
  long failed();

  /**
   * {@return the tasks that went to the rejection handler, except those that waited and then got
   * in}
   */
  long rejected();

  /** {@return how long tasks waited to start, or timers were late, if the pool is timed} */
  Optional<Latencies> queueWait();

  /** {@return how long tasks ran, if the pool is timed} */
  Optional<Latencies> runTime();

  /** {@return the longest wait in a burst, if the pool sheds load} */
  Optional<Duration> shedLoad();

  /** {@return whether it is overloaded, so that {@code shedLoad} keeps its queue short} */
  boolean shedding();

  /** {@return how many of the {@link #rejected} tasks {@code shedLoad} refused} */
  long shed();

  /**
   * {@return how many of the {@link #rejected} tasks could not have started by their own deadlines}
   */
  long tooLate();

  /** {@return the longest predicted wait with which a task is accepted, if that bound is on} */
  Optional<Duration> rejectIfWaitExceeds();

  /** {@return the longest wait after which a task is still run, if that bound is on} */
  Optional<Duration> expireAfter();

  /** {@return the longest run before a task is interrupted, if that bound is on} */
  Optional<Duration> interruptAfter();

  /**
   * {@return how long a task would wait behind all those that are queued now} It is present if the
   * pool is timed, and is no scheduler.
   */
  Optional<Duration> predictedWait();

  /**
   * {@return the tasks that were dropped because they had waited too long} They count as submitted,
   * and not as completed.
   */
  long expired();

  /**
   * {@return the tasks that had waited longer than {@code expireAfter} or their own deadlines
   * allow, and were run because nobody would have learnt of a drop}
   */
  long late();

  /** {@return the tasks that were interrupted because they had run too long} */
  long interrupted();

  /** {@return the most threads that the pool allows itself at present, if it sizes itself} */
  OptionalInt targetThreads();

  /** {@return why the target last moved, in words, if the pool sizes itself} */
  Optional<String> sizingReason();

  /**
   * {@return how long the oldest waiting task has waited, or the first timer is late, if the pool
   * is timed} It is zero if there is none. Unlike the percentiles, it rises during a hang.
   */
  Optional<Duration> oldestWait();

  /**
   * {@return how long the oldest running task has run, if the pool is timed} It is zero if there is
   * none.
   */
  Optional<Duration> longestRun();

  /**
   * {@return the same as strings, numbers, booleans, lists and maps, which any JSON library can
   * write} The keys are the methods' names. A time is in milliseconds, and its key ends in {@code
   * Millis}. A value that is absent has no key.
   */
  default Map<String, Object> toMap() {
    return new PlainMap()
        .put("name", name())
        .put("state", state().name())
        .put("coreThreads", coreThreads())
        .put("maxThreads", maxThreads())
        .put("queueCapacity", queueCapacity())
        .putMillis("keepAliveMillis", Optional.of(keepAlive()))
        .put("threads", threads())
        .put("activeThreads", activeThreads())
        .put("largestThreads", largestThreads())
        .put("queueDepth", queueDepth())
        .putIfPresent("keys", keys())
        .put("waitingForKey", waitingForKey())
        .putIfPresent("queueWeight", queueWeight())
        .putIfPresent("queuedWeight", queuedWeight())
        .put("virtualThreads", virtualThreads())
        .put("submitted", submitted())
        .put("completed", completed())
        .put("failed", failed())
        .put("rejected", rejected())
        .put("shed", shed())
        .put("shedding", shedding())
        .put("tooLate", tooLate())
        .put("expired", expired())
        .put("late", late())
        .put("interrupted", interrupted())
        .putLatencies("queueWait", queueWait())
        .putLatencies("runTime", runTime())
        .putMillis("oldestWaitMillis", oldestWait())
        .putMillis("longestRunMillis", longestRun())
        .putMillis("predictedWaitMillis", predictedWait())
        .putMillis("shedLoadMillis", shedLoad())
        .putMillis("rejectIfWaitExceedsMillis", rejectIfWaitExceeds())
        .putMillis("expireAfterMillis", expireAfter())
        .putMillis("interruptAfterMillis", interruptAfter())
        .putIfPresent("targetThreads", targetThreads())
        .putIfPresent("sizingReason", sizingReason())
        .build();
  }
}
