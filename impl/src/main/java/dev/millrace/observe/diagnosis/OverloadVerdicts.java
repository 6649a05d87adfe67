package dev.millrace.observe.diagnosis;

import dev.millrace.monitor.Diagnosis;
import dev.millrace.monitor.PoolState;
import dev.millrace.monitor.PoolStats;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** Judges a pool whose tasks end as usual, but wait for threads. */
final class OverloadVerdicts {
  /**
   * A label floods the queue if it has this share, and the queue has this many tasks for each
   * thread.
   */
  private static final double FLOOD_SHARE = 0.75;

  private static final int FLOOD_TASKS_PER_THREAD = 4;

  /** Workers that use this share of the cores cannot be helped by more workers. */
  private static final double CORES_BUSY = 0.8;

  /** A suggested size leaves this much room above the present arrivals. */
  private static final double HEADROOM = 1.25;

  private OverloadVerdicts() {}

  static Conclusion judge(Evidence seen) {
    if (seen.stats().state() != PoolState.RUNNING && seen.queue().size() == 0) {
      return new Conclusion(
          Diagnosis.Verdict.IDLE,
          "The pool has shut down, and rejects the tasks that still come.",
          "");
    }
    return flood(seen).or(() -> cpuBound(seen)).orElseGet(() -> tooFewThreads(seen));
  }

  /** In a pool that has only one kind of task, that kind crowds out no other. */
  private static Optional<Conclusion> flood(Evidence seen) {
    Map<String, Double> shares = seen.queue().shares();
    if (shares.isEmpty()
        || seen.queue().size() < FLOOD_TASKS_PER_THREAD * Math.max(1, seen.stats().threads())) {
      return Optional.empty();
    }
    String label = shares.keySet().iterator().next();
    double share = shares.values().iterator().next();
    if (share < FLOOD_SHARE
        || (shares.size() == 1 && seen.count(worker -> !worker.label().equals(label)) == 0)) {
      return Optional.empty();
    }
    return Optional.of(
        new Conclusion(
            Diagnosis.Verdict.FLOOD,
            "One kind of task floods the pool: "
                + Words.quoted(label)
                + " is "
                + Words.percent(share)
                + " of the queue. "
                + backlog(seen),
            "Find what submits so many, or give them a pool of their own, so that other tasks do not wait behind them."));
  }

  /**
   * Computing workers that outnumber the cores count too, since other threads may be using those.
   */
  private static Optional<Conclusion> cpuBound(Evidence seen) {
    int computing = seen.count(worker -> !worker.waiting());
    if (!(seen.coresUsed() >= CORES_BUSY * cores())
        && (computing < cores() || 2 * computing <= seen.workers().size())) {
      return Optional.empty();
    }
    String place =
        seen.groups().stream()
            .filter(group -> !group.waiting())
            .findFirst()
            .map(group -> ", most of them in " + group.place())
            .orElse("");
    return Optional.of(
        new Conclusion(
            Diagnosis.Verdict.CPU_BOUND,
            "The cores are the limit: tasks compute" + place + cpu(seen) + ". " + backlog(seen),
            "More threads will not help. Make the tasks cheaper, add cores, or accept fewer tasks."));
  }

  private static Conclusion tooFewThreads(Evidence seen) {
    PoolStats stats = seen.stats();
    if (stats.threads() == 0) {
      return new Conclusion(
          Diagnosis.Verdict.TOO_FEW_THREADS,
          "The pool has no thread at all. " + backlog(seen),
          "Check the thread factory, and the system's limit on threads.",
          OptionalInt.of(Math.max(1, stats.coreThreads())));
    }
    int enough = enoughThreads(seen);
    boolean mostlyWait = 2 * seen.count(WorkerSample::waiting) >= seen.workers().size();
    boolean belowMax = stats.threads() < stats.maxThreads() && stats.targetThreads().isEmpty();
    return new Conclusion(
        Diagnosis.Verdict.TOO_FEW_THREADS,
        ("There are too few threads: "
                + (mostlyWait
                    ? "tasks mostly wait"
                    : "tasks compute, but on fewer threads than there are cores")
                + cpu(seen)
                + ". ")
            + backlog(seen),
        ("Try about " + enough + " threads, if what the tasks call can bear that many.")
            + (belowMax
                ? " The pool is below maxThreads, since it grows only when its queue is full: raise coreThreads, or use Growth.THREADS_FIRST."
                : ""),
        OptionalInt.of(enough));
  }

  /**
   * By Little's law, the threads that take the present arrivals and clear the queue in a second. It
   * is never more than there are tasks, or than would fill the cores.
   */
  private static int enoughThreads(Evidence seen) {
    int threads = seen.stats().threads();
    double runSeconds = seen.ended() == 0 ? 1 : threads / seen.endedPerSecond();
    double wanted = (HEADROOM * seen.offeredPerSecond() + seen.queue().size()) * runSeconds;
    if (seen.second().rejected() == seen.first().rejected() && seen.queue().size() > 0) {
      wanted = Math.min(wanted, (double) threads + seen.queue().size());
    }
    if (seen.coresUsed() > 0) {
      wanted = Math.min(wanted, threads * cores() / seen.coresUsed());
    }
    return (int) Math.max(threads + 1, Math.round(wanted));
  }

  private static String backlog(Evidence seen) {
    return ("The queue holds " + Words.count(seen.queue().size(), "task") + "; each second ")
        + (Words.number(seen.offeredPerSecond())
            + " arrive and "
            + Words.number(seen.endedPerSecond())
            + " end.");
  }

  private static String cpu(Evidence seen) {
    return Double.isNaN(seen.coresUsed())
        ? ""
        : ", and the workers use "
            + Words.number(seen.coresUsed())
            + " of "
            + Words.count(cores(), "core");
  }

  private static int cores() {
    return Runtime.getRuntime().availableProcessors();
  }
}
