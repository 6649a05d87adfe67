package dev.millrace.observe;

import dev.millrace.engine.TaskListener;
import dev.millrace.monitor.Alarm;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Records what the engine does not count itself: failures, rejections and times. */
public final class TaskRecorder implements TaskListener {
  private final @Nullable TaskTiming timing;
  private final FailureCounter failures;
  private final LongAdder rejected = new LongAdder();
  private final TerminationListeners termination = new TerminationListeners();

  /** Makes a recorder for one pool. */
  public TaskRecorder(Monitoring monitoring) {
    this.failures = new FailureCounter(monitoring.nanosFor(Alarm.Kind.FAILURES) != Long.MAX_VALUE);
    this.timing = monitoring.isTimed() ? new TaskTiming(monitoring) : null;
  }

  @Override
  public long run(Runnable entry, long lastEnd) {
    if (timing != null) {
      return timing.run(entry, lastEnd);
    }
    entry.run();
    return NO_TIME;
  }

  @Override
  public Consumer<Throwable> failures() {
    return failures;
  }

  FailureCounter failureCounter() {
    return failures;
  }

  @Override
  public void rejected() {
    rejected.increment();
  }

  @Override
  public void terminated() {
    termination.runAll();
  }

  long rejections() {
    return rejected.sum();
  }

  @Nullable TaskTiming timing() {
    return timing;
  }

  TerminationListeners terminationListeners() {
    return termination;
  }
}
