package dev.millrace.observe.diagnosis;

import static java.util.Objects.requireNonNull;

import dev.millrace.monitor.Diagnosis.Verdict;
import dev.millrace.time.TimeFormat;
import java.util.Optional;

/** Judges the keys of a pool. Their tasks can wait, and be refused, while workers are idle. */
final class KeyVerdicts {
  /** A key floods the pool if it has this share of the queue, and at least so many tasks. */
  private static final double FLOOD_SHARE = 0.5;

  private static final int FLOOD_TASKS = 8;

  private KeyVerdicts() {}

  /** Returns the pool's own trouble with a key's added, or the key's if that explains it all. */
  static Conclusion judge(Evidence seen, Conclusion pool) {
    Optional<Conclusion> key = awaitsItself(seen).or(() -> stuck(seen)).or(() -> flood(seen));
    if (key.isEmpty()) {
      return pool;
    }
    boolean poolComesFirst =
        switch (pool.verdict()) {
          case DEADLOCK, LOCK_CONTENTION, PINNED -> true;
          case WAITING_FOR_QUEUED_TASKS -> awaitsItself(seen).isEmpty();
          case SLOW_DEPENDENCY -> seen.tasksLackThreads() || key.get().verdict() == Verdict.FLOOD;
          case TOO_FEW_THREADS, CPU_BOUND -> seen.tasksLackThreads();
          default -> false;
        };
    return poolComesFirst ? pool.and(key.get().summary()) : key.get();
  }

  private static Optional<Conclusion> awaitsItself(Evidence seen) {
    return seen.queue().keys().stream()
        .filter(key -> key.awaitsItself() && requireNonNull(key.blockedBy()).stayed())
        .findFirst()
        .map(
            key ->
                new Conclusion(
                    Verdict.STUCK_KEY,
                    ("The key " + key.name() + " is stuck: its task " + describe(key))
                        + ", where it waits for a later task of the same key. That cannot start before it ends.",
                    "Chain the two tasks without waiting, or give the later one another key."));
  }

  private static Optional<Conclusion> stuck(Evidence seen) {
    long slow = Verdicts.slowRun(seen);
    return seen.queue().keys().stream()
        .filter(
            key ->
                key.blockedBy() != null
                    && key.blockedBy().stayed()
                    && key.blockedBy().age() >= slow)
        .findFirst()
        .map(
            key ->
                new Conclusion(
                    Verdict.STUCK_KEY,
                    ("The key "
                            + key.name()
                            + " is stuck, with "
                            + tasks(key)
                            + " waiting: its task ")
                        + (describe(key) + ", and has run for at least ")
                        + (TimeFormat.of(requireNonNull(key.blockedBy()).age()) + "."),
                    "Look at what that task waits for, and give it a time-out. interruptAfter and expireAfter limit the damage."));
  }

  private static Optional<Conclusion> flood(Evidence seen) {
    Optional<KeySample> fullest = seen.queue().keys().stream().findFirst();
    String refusals =
        "Each second "
            + Words.number(seen.refusedForKey() * 1e9 / seen.watchedNanos())
            + " tasks are refused for their keys.";
    return fullest
        .filter(key -> key.waiting() >= Math.max(FLOOD_TASKS, FLOOD_SHARE * seen.queue().size()))
        .map(
            key ->
                flood(
                    key.name(),
                    ("It has "
                            + key.waiting()
                            + " of the "
                            + Words.count(seen.queue().size(), "waiting task"))
                        + (seen.refusedForKey() > 0 ? ". " + refusals : ".")))
        .or(
            () ->
                Optional.ofNullable(seen.queue().lastFullKey())
                    .or(() -> fullest.map(KeySample::name))
                    .filter(name -> seen.refusedForKey() > 0)
                    .map(name -> flood(name, refusals)));
  }

  private static Conclusion flood(String key, String evidence) {
    return new Conclusion(
        Verdict.FLOOD,
        "The key " + key + " floods the pool. " + evidence,
        "Other keys still get their turns. Find what submits so many, split the key, or let more of its tasks run at once.");
  }

  private static String describe(KeySample key) {
    WorkerSample worker = requireNonNull(key.blockedBy());
    return Words.quoted(worker.label()) + " stands in " + Frames.describe(worker.stack());
  }

  private static String tasks(KeySample key) {
    return Words.count(key.waiting(), "task");
  }
}
