package dev.millrace.observe;

import dev.millrace.engine.worker.WorkerRegistry;
import dev.millrace.monitor.RunningTask;
import dev.millrace.task.Labels;
import dev.millrace.time.TimeFormat;
import java.time.Duration;
import java.util.Optional;

/** The only implementation of {@link RunningTask}. */
record RunningSnapshot(
    String label, Thread thread, Optional<Duration> waited, Optional<Duration> ranFor)
    implements RunningTask {
  static RunningSnapshot of(WorkerRegistry.Run run, boolean timed) {
    return new RunningSnapshot(
        Labels.text(run.label()),
        run.thread(),
        Optional.ofNullable(timed ? Duration.ofNanos(run.waited()) : null),
        Optional.ofNullable(timed ? Duration.ofNanos(run.age()) : null));
  }

  @Override
  public String toString() {
    return ("\"" + label + "\" on " + Labels.oneLine(thread.getName()))
        + ranFor.map(time -> ", running for " + TimeFormat.of(time.toNanos())).orElse("")
        + waited.map(time -> " after a wait of " + TimeFormat.of(time.toNanos())).orElse("");
  }
}
