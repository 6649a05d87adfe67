package dev.millrace.observe.diagnosis;

import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.groupingBy;

import dev.millrace.monitor.Diagnosis;
import dev.millrace.time.TimeFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Judges the evidence. The rules are tried in order, since an earlier trouble also shows the signs
 * of the later ones: workers in a deadlock are slow too, and leave the cores free.
 */
final class Verdicts {
  /** A call that has lasted this long is slow, whatever is usual in the pool. */
  private static final long SLOW_NANOS = SECONDS.toNanos(1);

  /** So is a shorter one that has lasted this many times the usual run. */
  private static final int SLOW_FACTOR = 4;

  private Verdicts() {}

  static Conclusion judge(Evidence seen) {
    Conclusion found = KeyVerdicts.judge(seen, cause(seen));
    if (seen.stats().shedding() && found.verdict().isTrouble()) {
      found = found.and(shedding(seen));
    }
    long weight = seen.stats().queuedWeight().orElse(0);
    long mostWeight = seen.stats().queueWeight().orElse(Long.MAX_VALUE);
    if (weight > mostWeight / 2) {
      found =
          found.and(
              "The waiting tasks weigh " + weight + ", and queueWeight is " + mostWeight + ".");
    }
    if (seen.tooLate() > 0) {
      found =
          found.and(
              Words.count(seen.tooLate(), "task")
                  + " could not have met a deadline, and "
                  + (seen.tooLate() == 1 ? "was" : "were")
                  + " refused in "
                  + TimeFormat.of(seen.watchedNanos())
                  + ".");
    }
    return PinningVerdicts.addTo(found, seen);
  }

  /** Returns the age from which a task that has outlasted the watching is slow. */
  static long slowRun(Evidence seen) {
    long usual = seen.stats().runTime().map(times -> times.percentile(50).toNanos()).orElse(0L);
    return Math.min(SLOW_NANOS, SLOW_FACTOR * usual);
  }

  private static String shedding(Evidence seen) {
    return "The pool is shedding load: it keeps its queue short, and refuses "
        + Words.number(seen.rejectedPerSecond())
        + " tasks each second.";
  }

  private static Conclusion cause(Evidence seen) {
    return deadlock(seen)
        .or(() -> PinningVerdicts.judge(seen))
        .or(() -> queuedChildren(seen))
        .or(() -> oneLock(seen))
        .or(() -> slowDependency(seen))
        .orElseGet(() -> seen.isSaturated() ? OverloadVerdicts.judge(seen) : healthy(seen));
  }

  private static Optional<Conclusion> deadlock(Evidence seen) {
    int held = seen.count(worker -> worker.lock() != null && worker.lock().deadlocked());
    return seen.groups().stream()
        .filter(group -> group.awaitedLock() != null && group.awaitedLock().deadlocked())
        .findFirst()
        .map(
            group ->
                new Conclusion(
                    Diagnosis.Verdict.DEADLOCK,
                    "A deadlock holds "
                        + seen.share(held)
                        + ". "
                        + Words.quoted(group.threads().get(0))
                        + " waits "
                        + forLock(group),
                    "Only a restart frees them. Then make all code take these locks in one order."));
  }

  private static Optional<Conclusion> queuedChildren(Evidence seen) {
    Map<Long, String> children = seen.queue().children();
    if (children.isEmpty() || 2 * children.size() < seen.threads() || !seen.isSaturated()) {
      return Optional.empty();
    }
    List<WorkerSample> parents =
        seen.workers().stream().filter(worker -> children.containsKey(worker.id())).toList();
    return Optional.of(
        new Conclusion(
            Diagnosis.Verdict.WAITING_FOR_QUEUED_TASKS,
            ("Tasks "
                    + (seen.queue().childrenAreCertain() ? "" : "most likely ")
                    + "wait for tasks that are queued behind them: on ")
                + (seen.share(parents.size())
                    + ", "
                    + Words.tasks(parents.stream().map(WorkerSample::label).distinct().toList()))
                + (" waits for " + Words.tasks(children.values().stream().distinct().toList()))
                + (" in " + Frames.describe(parents.get(0).stack()) + "."),
            "Give the children a pool of their own, or chain them without waiting. More threads only put the stall off."));
  }

  private static Optional<Conclusion> oneLock(Evidence seen) {
    Map<String, List<Group>> byLock =
        seen.groups().stream()
            .filter(group -> group.lock().isPresent() && group.userFrame().isPresent())
            .collect(groupingBy(group -> group.lock().orElseThrow()));
    for (List<Group> groups : byLock.values()) {
      int waiters = groups.stream().mapToInt(Group::size).sum();
      if (2 * waiters >= seen.workers().size()
          && ((seen.isSaturated() && waiters > 1) || groups.get(0).stayed() > 0)) {
        return Optional.of(
            new Conclusion(
                Diagnosis.Verdict.LOCK_CONTENTION,
                "One lock holds up "
                    + seen.share(waiters)
                    + ". They wait "
                    + forLock(groups.get(0)),
                "Hold the lock for less time, and never across I/O. More threads will not help."));
      }
    }
    return Optional.empty();
  }

  private static String forLock(Group group) {
    String owner =
        group
            .lockOwner()
            .map(
                name ->
                    "Its owner, "
                        + Words.quoted(name)
                        + ", is in "
                        + Frames.describe(group.lockOwnerStack())
                        + ".")
            .orElse("The JVM does not say who holds it.");
    return "for " + group.lock().orElseThrow() + " in " + group.place() + ". " + owner;
  }

  private static Optional<Conclusion> slowDependency(Evidence seen) {
    long slow = slowRun(seen);
    int standing =
        seen.count(worker -> worker.waiting() && worker.stayed() && worker.age() >= slow);
    // In a pool with threads to spare, a few calls of unknown length are no trouble.
    boolean matters =
        seen.isSaturated()
            || 2 * standing >= seen.threads()
            || seen.count(worker -> worker.age() >= SLOW_NANOS) > 0;
    if (standing == 0 || 2 * standing < seen.workers().size() || !matters) {
      return Optional.empty();
    }
    Group group = seen.groups().stream().filter(Group::waiting).findFirst().orElseThrow();
    return Optional.of(
        new Conclusion(
            Diagnosis.Verdict.SLOW_DEPENDENCY,
            ("A call is slow or hung: "
                    + seen.share(group.size())
                    + (group.size() == 1 ? " has" : " have")
                    + " stood in "
                    + group.place())
                + (", in tasks that have run for " + seen.age(group) + ".")
                + (seen.isSaturated() ? "" : " No task waits for a thread yet."),
            "Look at what that call waits for, and give it a time-out. shedLoad and interruptAfter limit the damage."));
  }

  private static Conclusion healthy(Evidence seen) {
    if (seen.workers().isEmpty() && seen.ended() == 0) {
      return new Conclusion(Diagnosis.Verdict.IDLE, "The pool is idle.", "");
    }
    return new Conclusion(
        Diagnosis.Verdict.KEEPING_UP,
        "The pool is keeping up, with "
            + seen.share(seen.workers().size())
            + " busy and "
            + Words.number(seen.endedPerSecond())
            + " tasks ending each second.",
        "");
  }
}
