package dev.millrace.bench.report.content;

import static java.util.Map.entry;

import dev.millrace.bench.result.Curve;
import dev.millrace.bench.run.PlannedCase;
import dev.millrace.bench.workload.Quantity;
import java.util.Locale;
import java.util.Map;

/** Short names for the cases. They are here, so that old runs get them too. */
final class CaseNames {
  private static final Map<String, String> BY_ID =
      Map.ofEntries(
          entry("submit.execute", "Submit with execute()"),
          entry("submit.future", "Submit for a future"),
          entry("roundTrip.single", "Round trip, 1 caller"),
          entry("roundTrip.crowded", "Round trip, many callers"),
          entry("throughput.empty-1", "Empty tasks, 1 submitter"),
          entry("throughput.empty-4", "Empty tasks, 4 submitters"),
          entry("throughput.crowded", "Empty tasks, many submitters"),
          entry("throughput.wide-1", "Wide pool, 1 submitter"),
          entry("throughput.wide-4", "Wide pool, 4 submitters"),
          entry("throughput.200ns", "200 ns tasks"),
          entry("throughput.1us", "1 µs tasks"),
          entry("throughput.50us", "50 µs tasks"),
          entry("nested.chain", "A chain of tasks"),
          entry("nested.tree", "A tree of tasks"),
          entry("blocking.burst", "Blocking tasks"),
          entry("overload.full", "A full queue"),
          entry("backlog.6k", "A backlog of 6,000"),
          entry("backlog.60k", "A backlog of 60,000"),
          entry("paced.1k", "Wait at 1,000 a second"),
          entry("paced.5k", "Wait at 5,000 a second"),
          entry("paced.20k", "Wait at 20,000 a second"),
          entry("paced.200k", "Wait at 200,000 a second"),
          entry("paced.shared", "Wait on busy cores"),
          entry("paced.shared-200k", "Wait on busy cores at 200,000 a second"),
          entry("shutdown.idle", "Shutdown when idle"),
          entry("shutdown.drain", "Shutdown with a backlog"),
          entry("shutdown.now", "Shutdown at once"),
          entry("cold.first", "First tasks in a new JVM"),
          entry("idle.after-burst", "An idle pool"),
          entry("equipped.execute", "Submit with options on"),
          entry("equipped.empty-1", "Empty tasks with options on, 1 submitter"),
          entry("equipped.empty-4", "Empty tasks with options on, 4 submitters"),
          entry("equipped.1us", "1 µs tasks with options on"),
          entry("equipped.50us", "50 µs tasks with options on"),
          entry("growing.burst", "A pool that grows"),
          entry("kinds.fixed", "A fixed pool"),
          entry("kinds.single", "A single thread"),
          entry("kinds.cached", "A cached pool"),
          entry("kinds.priority", "A priority pool"),
          entry("kinds.stealing", "A work-stealing pool"),
          entry("monitored.empty", "A monitored pool"),
          entry("timers.alone", "One timer alone"),
          entry("timers.newest-1k", "Newest of 1,000 timers"),
          entry("timers.newest-1m", "Newest of a million timers"),
          entry("timers.oldest-1k", "Oldest of 1,000 timers"),
          entry("timers.oldest-1m", "Oldest of a million timers"),
          entry("timers.mixed-1m", "A million mixed timers"),
          entry("timers.contended", "Timers from 4 callers"),
          entry("timers.lateness", "Firing of timers"),
          entry("timers.memory", "Heap of a pending timer"),
          entry("timers.leak", "Heap after cancelled timers"),
          entry("keys.1", "Tasks on 1 key"),
          entry("keys.100", "Tasks on 100 keys"),
          entry("keys.100k", "Tasks on 100,000 keys"),
          entry("keys.quiet-2", "A quiet key on 2 threads"),
          entry("keys.quiet-4", "A quiet key on 4 threads"),
          entry("keys.leak", "Heap after used keys"),
          entry("virtual.blocking", "Blocking virtual threads"),
          entry("virtual.memory", "Heap of a waiting virtual task"),
          entry("virtual.beside-1k", "Beside 1,000 virtual threads"),
          entry("virtual.beside-100k", "Beside 100,000 virtual threads"),
          entry("service.overload", "An overloaded service"),
          entry("service.sizing", "A service whose work changes"),
          entry("overloadVariant.reseeded", "Overload, another seed"),
          entry("overloadVariant.small", "Overload, small pool"),
          entry("overloadVariant.large", "Overload, large pool"),
          entry("overloadVariant.reordered", "Overload, another order"),
          entry("sizingVariant.reseeded", "Changing work, another seed"),
          entry("sizingVariant.small", "Changing work, small pool"),
          entry("sizingVariant.large", "Changing work, large pool"),
          entry("sizingVariant.reordered", "Changing work, another order"));

  private CaseNames() {}

  /** Returns a case's name. A plug-in's case, or a point of a sweep, goes by its description. */
  static String of(PlannedCase plannedCase) {
    return BY_ID.getOrDefault(plannedCase.id(), PageFormat.about(plannedCase));
  }

  /** Returns the name of one of a case's figures, such as its p99. */
  static String of(PlannedCase plannedCase, String figure) {
    return of(plannedCase) + (figure.isEmpty() ? "" : ", " + figure.replace("p50", "median"));
  }

  /** Returns the name of a curve. What was swept is added, to tell two of one workload apart. */
  static String of(Curve curve) {
    return curve.isSwept()
        ? "%s by %s (%s)".formatted(workloadOf(curve), quantityOf(curve), curve.subject())
        : curve.title();
  }

  /** Returns what a swept curve's cases have in common. */
  static String subjectOf(Curve curve) {
    return workloadOf(curve) + ": " + curve.subject();
  }

  private static String workloadOf(Curve curve) {
    String id = curve.subject().replaceFirst("\\..*", "");
    return id.equals("equipped")
        ? "With options on"
        : Names.capitalized(id.replaceAll("(?<=[a-z])(?=[A-Z])", " ").toLowerCase(Locale.ROOT));
  }

  static String quantityOf(Curve curve) {
    return curve.isOver(Quantity.TASK) ? "task length" : curve.quantity();
  }

  /** Returns the id, which commands need, and what one operation is unless the name says so. */
  static String details(PlannedCase plannedCase) {
    return plannedCase.id()
        + (BY_ID.containsKey(plannedCase.id()) ? ": " + PageFormat.about(plannedCase) : "");
  }
}
