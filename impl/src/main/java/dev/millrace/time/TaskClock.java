package dev.millrace.time;

import static java.util.Objects.requireNonNull;

import dev.millrace.concurrent.Handles;
import dev.millrace.concurrent.Padding;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * Times one worker's tasks, and shows other threads how long the present one has run.
 *
 * <p>It reads the real clock for every task, unless the {@link CoarseClock} runs <i>and</i> this
 * worker's tasks are quick. Then it reads it for those that their submitters have sampled, and for
 * any during which a tick has ended. So a slow task among quick ones is still seen.
 *
 * <p>Only the worker writes it. It uses release stores, since volatile ones would add fences to
 * every task.
 */
public abstract class TaskClock extends Padding {
  /** Tasks are quick if, idle time included, they take so little that the clock would add 1%. */
  private static final long QUICK_NANOS = 4_000;

  /** That is judged over so many tasks. */
  private static final int TASKS_PER_JUDGEMENT = 64;

  /** Stands for a start that was not read. */
  private static final long UNREAD = Long.MIN_VALUE;

  /** Stands for a start when there is no task. */
  private static final long NONE = UNREAD + 1;

  private static final VarHandle STARTED_AT =
      Handles.field(MethodHandles.lookup(), "startedAt", long.class);
  private static final VarHandle HOOKS_BEGAN_AT =
      Handles.field(MethodHandles.lookup(), "hooksBeganAt", long.class);

  private final CoarseClock coarse;
  private final Histogram waits = new Histogram();
  private final Histogram runs = new Histogram();
  private final RecentRuns recentRuns;

  // Each is a reading of the real clock, UNREAD for some time in startTick, or NONE.
  private long startedAt = NONE;

  @SuppressWarnings("UnusedVariable") // It is read through its handle.
  private long hooksBeganAt = NONE;

  // These two are written before the start, which publishes them. A reader that finds a later
  // task's
  // tick takes the task for younger than it is.
  private @Nullable Tick startTick;
  private long waited;

  // Only the worker reads the rest.
  private long lastReading;
  private boolean hasIdled = true;
  private boolean readAtLastEnd;
  private boolean quick;
  private long judgedAt;
  private long tasksSinceJudgement;

  /** How many tasks the present run stands for. */
  private int weight;

  private TaskClock(CoarseClock coarse, int workers) {
    this.recentRuns = new RecentRuns(workers);
    this.coarse = coarse;
  }

  /** Returns a clock that has timed nothing, for one of so many workers. */
  public static TaskClock create(CoarseClock coarse, int workers) {
    TaskClock clock = new Padded(coarse, workers);
    // These calls link the handles, which a worker could not do on a full heap.
    clock.showStart(NONE);
    clock.showHooksBegan(NONE);
    return clock;
  }

  /**
   * Returns the time to the worker: never later than the true one, and a few quick tasks earlier.
   */
  public final long recentTime() {
    Tick tick = coarse.tick();
    if (hasIdled || (tick == null && !readAtLastEnd)) {
      return coarse.now();
    }
    return tick == null ? lastReading : latestKnownTime(tick);
  }

  /**
   * Says that the worker is about to wait or to call a user, so that its last reading will be out
   * of date.
   */
  public final void idle() {
    hasIdled = true;
  }

  /** Records the start of a task, and returns how long it has waited at least. */
  public final long start(Stamp submitted) {
    Tick tick = noteTick();
    boolean reads = tick == null || !mayGoWithoutReading() || submitted.weight() > 0;
    long now = reads ? read(tick) : latestKnownTime(requireNonNull(tick));
    weight = tick != null && quick ? submitted.weight() : 1;
    submitted.recordAge(waits, now);
    waited = Math.max(0, submitted.ageAt(now));
    showStart(reads ? now : UNREAD);
    return waited;
  }

  /** Does the same for a timer, which is always timed. */
  public final long startLate(long lateness) {
    long now = read(noteTick());
    weight = 1;
    waits.record(lateness, 1, now);
    waited = Math.max(0, lateness);
    showStart(now);
    return waited;
  }

  /** Starts the present run afresh, after work that is no part of it. */
  public final void restart() {
    showStart(read(startTick));
  }

  /** Records its end, and returns how long it has run at least. */
  public final long stop() {
    long start = startedAt;
    Tick tick = startTick;
    tasksSinceJudgement++;
    showStart(NONE);
    waited = 0;
    readAtLastEnd = start != UNREAD || tick != coarse.tick();
    if (!readAtLastEnd) {
      runs.record(0, 0, lastReading);
      return 0;
    }
    return readAndRecordRun(start, tick);
  }

  private long readAndRecordRun(long start, @Nullable Tick tick) {
    boolean estimated = start == UNREAD;
    long from = estimated ? latestKnownTime(requireNonNull(tick)) : start;
    long end = read(tick);
    long sinceTick = tick == null ? 0 : tick.ageAt(end);
    // Every run that outlasts its tick by another is seen here, so each stands only for itself.
    runs.record(end - from, sinceTick >= CoarseClock.TICK_NANOS ? 1 : weight, end);
    if (weight > 0) {
      recentRuns.add(end - from, end);
    }
    judgePace(end);
    return estimated ? sinceTick : end - from;
  }

  private void judgePace(long now) {
    boolean slow =
        now - judgedAt > Math.max(tasksSinceJudgement, TASKS_PER_JUDGEMENT) * QUICK_NANOS;
    if (slow || tasksSinceJudgement >= TASKS_PER_JUDGEMENT) {
      quick = !slow;
      judgedAt = now;
      tasksSinceJudgement = 0;
    }
  }

  /** Says that the hook before a task is about to run. */
  public final void beginHooks() {
    showHooksBegan(noteTick() != null && quick ? UNREAD : coarse.now());
  }

  /** Says that the hook after it has ended. */
  public final void endHooks() {
    readAtLastEnd = false;
    showHooksBegan(NONE);
  }

  /** Returns how long the present task has run at least, or 0 if there is none. */
  public final long ageAt(long now) {
    return since((long) STARTED_AT.getAcquire(this), now);
  }

  /** Does the same for the task together with its hooks. */
  public final long busyFor(long now) {
    return Math.max(ageAt(now), since((long) HOOKS_BEGAN_AT.getAcquire(this), now));
  }

  /** Returns how long the present task waited at least. Call it after {@link #ageAt}. */
  public final long waited() {
    return waited;
  }

  public final Histogram waits() {
    return waits;
  }

  public final Histogram runs() {
    return runs;
  }

  public final RecentRuns recentRuns() {
    return recentRuns;
  }

  /** Takes over the times of a clock that has no worker. This one must have none yet. */
  public final void absorb(TaskClock other, long now) {
    waits.add(other.waits, now);
    runs.add(other.runs, now);
  }

  private long since(long start, long now) {
    Tick tick = startTick;
    if (start == UNREAD) {
      return tick == null ? 0 : tick.ageAt(now);
    }
    return start == NONE ? 0 : Math.max(0, now - start);
  }

  private boolean mayGoWithoutReading() {
    return quick && !hasIdled;
  }

  /** It stores only a new tick, since storing a reference costs the collector a fence. */
  private @Nullable Tick noteTick() {
    Tick tick = coarse.tick();
    if (tick != startTick) {
      startTick = tick;
    }
    return tick;
  }

  private long latestKnownTime(Tick tick) {
    return tick.start - lastReading > 0 ? tick.start : lastReading;
  }

  private long read(@Nullable Tick tick) {
    long now = coarse.now();
    lastReading = now;
    hasIdled = false;
    if (tick != null) {
      coarse.stopIfStale(tick, now);
    }
    return now;
  }

  private void showStart(long time) {
    STARTED_AT.setRelease(this, time);
  }

  private void showHooksBegan(long time) {
    HOOKS_BEGAN_AT.setRelease(this, time);
  }

  @SuppressWarnings("unused")
  private static final class Padded extends TaskClock {
    private long q0, q1, q2, q3, q4, q5, q6, q7, q8, q9, q10, q11, q12, q13, q14, q15;

    Padded(CoarseClock coarse, int workers) {
      super(coarse, workers);
    }
  }
}
