package dev.millrace.spring;

import dev.millrace.MillraceScheduler;
import dev.millrace.SchedulerBuilder;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A scheduler that can end its repeating tasks, and still accept others. */
final class DrainableScheduler extends MillraceScheduler {
  private static final Logger LOG = LoggerFactory.getLogger("dev.millrace.tasks");

  /**
   * The next runs of cron tasks and their like. Spring schedules each run as a timer of its own.
   */
  private final Set<Future<?>> triggered =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  private volatile boolean endsRepeatingTasks;

  /**
   * Hides that the task is a future. Cancelling its timer would cancel it, which Spring allows only
   * once this call has returned.
   */
  private record TriggeredRun(Runnable task) implements Runnable {
    @Override
    public void run() {
      task.run();
    }
  }

  DrainableScheduler(SchedulerBuilder builder) {
    super(builder);
  }

  /** Lets no repeating task start again. One that is running may finish. */
  void endRepeatingTasks() {
    endsRepeatingTasks = true;
    Stream.of(triggered.toArray(new Future<?>[0])).forEach(run -> run.cancel(false));
  }

  /** Spring's task for a trigger is also the future of all its runs. */
  @Override
  public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
    return task instanceof ScheduledFuture<?>
        ? scheduleTriggered(task, delay, unit)
        : super.schedule(task, delay, unit);
  }

  private ScheduledFuture<?> scheduleTriggered(Runnable task, long delay, TimeUnit unit) {
    try {
      ScheduledFuture<?> run =
          super.schedule(new TriggeredRun(task), endsRepeatingTasks ? Long.MAX_VALUE : delay, unit);
      triggered.add(run);
      if (endsRepeatingTasks) { // Either this sees the flag, or endRepeatingTasks sees the run.
        run.cancel(false);
      }
      return run;
    } catch (RejectedExecutionException rejected) {
      if (!isShutdown()) { // After its first run nobody else would hear of this.
        LOG.error("Scheduler \"{}\" is full, so {} will not run again", name(), task, rejected);
      }
      throw rejected;
    }
  }

  /** A task that is always running is never found in the queue, so it is caught here. */
  @Override
  protected void beforeExecute(Thread thread, Runnable task) {
    if (endsRepeatingTasks
        && task instanceof RunnableScheduledFuture<?> timer
        && timer.isPeriodic()) {
      timer.cancel(false);
    }
  }
}
