package dev.millrace.stress.model;

import static dev.millrace.stress.model.Race.require;
import static java.util.concurrent.TimeUnit.DAYS;

import dev.millrace.adapt.Steering;
import dev.millrace.adapt.SteeringConfig;
import dev.millrace.engine.Engine;
import dev.millrace.engine.PoolHooks;
import dev.millrace.engine.QueueConfig;
import dev.millrace.engine.TaskClock;
import dev.millrace.engine.TaskListener;
import dev.millrace.engine.TaskRunner;
import dev.millrace.engine.ThreadLimits;
import dev.millrace.engine.TimeBounds;
import dev.millrace.observe.HelperThread;
import dev.millrace.observe.PeriodicCheck;
import dev.millrace.observe.PoolSteering;
import dev.millrace.policy.Growth;
import dev.millrace.policy.PoolLimits;
import dev.millrace.queue.WaitingQueue;
import dev.millrace.task.FutureLinks;
import dev.millrace.task.QueuedTask;
import java.util.function.Consumer;

/**
 * A real engine with one worker and bounds in time. The race plays its watcher, and says how old
 * each task is, since the checker's clock stands still.
 */
final class SteeredEngine {
  /** It dwarfs the difference between the real clock, in the set-up, and the checker's. */
  private static final long BOUND = DAYS.toNanos(10_000);

  final Engine engine;
  final CheckedThreads threads;
  private final PoolSteering steering;

  SteeredEngine(Race race, TimeBounds bounds) {
    CheckedParking parking = new CheckedParking(race, false);
    threads = new CheckedThreads(parking);
    FutureLinks links = new FutureLinks(false);
    Steering parts = new Steering(new SteeringConfig(bounds, false), links, false);
    engine =
        new Engine(
            new ThreadLimits(1, 1, CheckedParking.BRIEF_NANOS, true),
            parts.guard(
                QueueConfig.byLoad(new WaitingQueue<>(1, 4, parking), 2, Growth.THREADS_FIRST)),
            new TaskRunner(new Hooks(), false, new Listener(), links, parts.limiter()),
            /* purges= */ true);
    steering =
        parts.attachTo(
            engine,
            (name, daemon) ->
                new HelperThread(name, daemon) {
                  @Override
                  public void start(Runnable job) {
                    job.run();
                  }
                });
  }

  static SteeredEngine expiring(Race race) {
    return new SteeredEngine(race, new TimeBounds(TimeBounds.OFF, BOUND, TimeBounds.OFF));
  }

  static SteeredEngine interrupting(Race race) {
    return new SteeredEngine(race, new TimeBounds(TimeBounds.OFF, TimeBounds.OFF, BOUND));
  }

  /** Submits a task that is within the bounds. */
  void submit(Runnable task) {
    submitAt(System.nanoTime(), task);
  }

  /** Submits a task that has waited too long, and has run too long as soon as it starts. */
  void submitOverdue(Runnable task) {
    submitAt(System.nanoTime() - 2 * BOUND, task);
  }

  /** Does what the watcher does at one tick. */
  void check() {
    for (PeriodicCheck check : steering.checks()) {
      check.check(System.nanoTime());
    }
  }

  PoolSteering.Figures figures() {
    return steering.figures();
  }

  private void submitAt(long time, Runnable task) {
    require(engine.admit(new QueuedTask(task, task, 0, time)), "the task was accepted");
  }

  private static final class Listener implements TaskListener {
    @Override
    public long run(Runnable entry, long lastEnd, TaskClock clock) {
      long start = ((QueuedTask) entry).submittedAt();
      clock.start(start, 0);
      entry.run();
      clock.stop(start);
      return NO_TIME;
    }

    @Override
    public Consumer<Throwable> failures() {
      return failure -> {};
    }

    @Override
    public void rejected() {}

    @Override
    public void limitsChanged(PoolLimits before, PoolLimits after, boolean bySetter) {}

    @Override
    public void terminated() {}
  }

  private final class Hooks implements PoolHooks {
    @Override
    public Thread newThread(Runnable worker) {
      return threads.newThread(worker);
    }

    @Override
    public void beforeExecute(Thread thread, Runnable task) {}

    @Override
    public void afterExecute(Runnable task, Throwable failure) {}

    @Override
    public void terminated() {}
  }
}
