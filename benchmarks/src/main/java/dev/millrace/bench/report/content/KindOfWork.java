package dev.millrace.bench.report.content;

import dev.millrace.bench.run.PlannedCase;
import java.util.List;

/** What a reader may need a pool for, and the cases that stand for it. */
enum KindOfWork {
  SHORT_TASKS(
      "Short tasks",
      "throughput.empty-4",
      "throughput.empty-1",
      "throughput.crowded",
      "throughput.200ns",
      "throughput.1us",
      "throughput.wide-4",
      "throughput.wide-1",
      "nested.chain",
      "nested.tree",
      "backlog.60k",
      "backlog.6k",
      "submit.execute",
      "submit.future"),
  WITH_OPTIONS(
      "With options on",
      "equipped.empty-4",
      "equipped.empty-1",
      "equipped.1us",
      "equipped.50us",
      "equipped.execute"),
  LONGER_TASKS("Longer tasks", "throughput.50us"),
  REQUEST_AND_REPLY(
      "Request and reply",
      "roundTrip.single",
      "roundTrip.crowded",
      "paced.20k",
      "paced.1k",
      "paced.5k",
      "paced.200k",
      "paced.shared",
      "paced.shared-200k"),
  BLOCKING_WORK("Blocking work", "blocking.burst"),
  OVERLOAD("Overload", "service.overload", "overload.full"),
  TIMERS(
      "Timers",
      "timers.oldest-1k",
      "timers.oldest-1m",
      "timers.mixed-1m",
      "timers.newest-1k",
      "timers.newest-1m",
      "timers.alone",
      "timers.contended",
      "timers.lateness",
      "timers.memory",
      "timers.leak"),
  SHUTDOWN("Shutdown", "shutdown.idle", "shutdown.drain", "shutdown.now");

  final String title;

  /** The first of these that a run has measured decides the answer. The others qualify it. */
  @SuppressWarnings("ImmutableEnumChecker") // The list is unmodifiable.
  private final List<String> caseIds;

  KindOfWork(String title, String... caseIds) {
    this.title = title;
    this.caseIds = List.of(caseIds);
  }

  /** Returns those of its cases on which a run has figures, with the deciding one first. */
  List<PlannedCase> casesIn(Input input) {
    List<PlannedCase> cases =
        caseIds.stream().flatMap(id -> input.measuredCase(id).stream()).toList();
    // Memory can qualify an answer, but gives none.
    return cases.stream().allMatch(PlannedCase::weighsMemory) ? List.of() : cases;
  }
}
