package dev.millrace.timer;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.millrace.task.Job;
import dev.millrace.task.Jobs;
import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.function.Predicate;

/** Finds the jobs of one scheduler's timers, also behind what {@code decorateTask} has returned. */
public final class TimerJobs implements Jobs {
  private final Predicate<RunnableScheduledFuture<?>> repeats;

  /** A decorated timer keeps the one inside it alive, so nothing here needs to. */
  private final Map<Runnable, WeakReference<JobTimer<?>>> hidden =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** Makes the jobs of a scheduler, which says whether a timer is one run of many. */
  public TimerJobs(Predicate<RunnableScheduledFuture<?>> repeats) {
    this.repeats = repeats;
  }

  /** Records what {@code decorateTask} has made of a timer. */
  public void decorated(ScheduledTask<?> timer, RunnableScheduledFuture<?> shown) {
    if (shown != timer && timer instanceof JobTimer<?> withJob) {
      hidden.put(shown, new WeakReference<>(withJob));
    }
  }

  @Override
  public Job of(Runnable entry) {
    Runnable shown = TimerEntry.shown(entry);
    WeakReference<JobTimer<?>> link = shown instanceof ScheduledTask<?> ? null : hidden.get(shown);
    return Job.of(shown, link == null ? null : link.get());
  }

  @Override
  public boolean mayHaveCaller(Runnable entry) {
    return entry instanceof JobTimer<?> || !(entry instanceof ScheduledTask<?>);
  }

  /** No timer may run early, and dropping one run of a task that repeats would end it for good. */
  @Override
  public boolean isReady(Job job) {
    return job.submitted() instanceof RunnableScheduledFuture<?> timer
        && !repeats.test(timer)
        && timer.getDelay(NANOSECONDS) <= 0;
  }
}
