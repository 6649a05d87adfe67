package dev.millrace.stress.differential;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.MillraceExecutor;
import dev.millrace.MillraceQueue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/**
 * One pool, driven step by step. Each task stops in {@code beforeExecute} until the step has
 * returned, and they then go on one at a time, oldest first. So no task races a step or another
 * task, and a program has just one legal outcome.
 */
final class PoolRun implements PoolKind.Hooks, AutoCloseable {
  /** Threads expire at once or never, so that the clock decides nothing. */
  private static final List<Long> KEEP_ALIVE_HOURS = List.of(0L, 1L, 0L, 2L, Long.MAX_VALUE, -1L);

  private final Workers workers = new Workers();
  private final List<RecordingTask> jobs = new CopyOnWriteArrayList<>();
  private final Map<Runnable, Gate> arrivals = new ConcurrentHashMap<>();
  private final AtomicInteger terminations = new AtomicInteger();
  private final ThreadPoolExecutor pool;
  private volatile boolean closing;

  PoolRun(PoolKind kind, PoolProgram program, BlockingQueue<Runnable> queue) {
    pool = kind.create(program.core(), program.max(), queue, workers, this);
  }

  /** Returns the step's outcome, and all that can be seen once the pool has come to rest. */
  List<String> perform(PoolProgram.Step step) {
    String outcome = Outcome.of(() -> call(step.verb(), step.argument()));
    settle();
    return observe(outcome);
  }

  /** Shuts down and opens each gate in turn, so that every task meets its fate. */
  List<String> finish() {
    pool.shutdown();
    settle();
    for (RecordingTask job : jobs) {
      job.gate.open();
      settle();
    }
    assertThat(pool.isTerminated()).as("%s has terminated", pool).isTrue();
    return observe("finished");
  }

  private Object call(PoolProgram.Verb verb, int argument) {
    return switch (verb) {
      case EXECUTE -> execute(false, RecordingTask.Ending.RETURN);
      case EXECUTE_GATED -> execute(true, RecordingTask.Ending.RETURN);
      case EXECUTE_FAILING -> execute(false, RecordingTask.Ending.THROW);
      case EXECUTE_GATED_FAILING -> execute(true, RecordingTask.Ending.THROW);
      case EXECUTE_SELF_INTERRUPTING -> execute(false, RecordingTask.Ending.SELF_INTERRUPT);
      case SUBMIT -> submit(false, RecordingTask.Ending.RETURN);
      case SUBMIT_GATED -> submit(true, RecordingTask.Ending.RETURN);
      case SUBMIT_FAILING -> submit(false, RecordingTask.Ending.THROW);
      case OPEN_GATE ->
          recent(argument, job -> job.gate.isHolding()).map(job -> Outcome.done(job.gate::open));
      case CANCEL ->
          recent(argument, job -> job.future != null).map(job -> job.future.cancel(false));
      case CANCEL_AND_INTERRUPT ->
          recent(argument, job -> job.future != null).map(job -> job.future.cancel(true));
      case REMOVE -> recent(argument, job -> true).map(job -> pool.remove(job.asQueued()));
      case PURGE -> Outcome.done(pool::purge);
      case POLL_QUEUE -> Optional.ofNullable(pool.getQueue().poll()).map(this::jobOf);
      case SET_CORE -> Outcome.done(() -> pool.setCorePoolSize(argument));
      case SET_MAX -> Outcome.done(() -> pool.setMaximumPoolSize(argument));
      case SET_KEEP_ALIVE ->
          Outcome.done(() -> pool.setKeepAliveTime(pick(KEEP_ALIVE_HOURS, argument), HOURS));
      case SET_CORE_TIMEOUT -> Outcome.done(() -> pool.allowCoreThreadTimeOut(argument % 2 == 0));
      case SET_POLICY -> Outcome.done(() -> setPolicy(argument));
      case SET_CAPACITY ->
          pool.getQueue() instanceof MillraceQueue<?> own
              ? Outcome.done(() -> own.setCapacity(argument))
              : "fixed";
      case PRESTART -> pool.prestartCoreThread();
      case PRESTART_ALL -> pool.prestartAllCoreThreads();
      case SHUTDOWN -> Outcome.done(pool::shutdown);
      case SHUTDOWN_NOW -> pool.shutdownNow().stream().map(this::jobOf).toList();
    };
  }

  private RecordingTask execute(boolean gated, RecordingTask.Ending ending) {
    RecordingTask job = newJob(gated, ending);
    pool.execute(job);
    return job;
  }

  private RecordingTask submit(boolean gated, RecordingTask.Ending ending) {
    RecordingTask job = newJob(gated, ending);
    job.future = pool.submit(job, job.id);
    return job;
  }

  private RecordingTask newJob(boolean gated, RecordingTask.Ending ending) {
    RecordingTask job = new RecordingTask(jobs.size(), gated, ending);
    jobs.add(job);
    return job;
  }

  private void setPolicy(int choice) {
    pool.setRejectedExecutionHandler(
        pick(
            List.of(
                new ThreadPoolExecutor.AbortPolicy(),
                new ThreadPoolExecutor.CallerRunsPolicy(),
                discardOldest(),
                new ThreadPoolExecutor.DiscardPolicy()),
            choice));
  }

  /** Gives the JDK's pool the one difference: above a lowered bound, only the new task goes. */
  private RejectedExecutionHandler discardOldest() {
    RejectedExecutionHandler jdks = new ThreadPoolExecutor.DiscardOldestPolicy();
    if (pool instanceof MillraceExecutor || !(pool.getQueue() instanceof MillraceQueue<?> queue)) {
      return jdks;
    }
    return (task, full) -> {
      if (queue.size() <= queue.capacity()) {
        jdks.rejectedExecution(task, full);
      }
    };
  }

  /** Counts back from the newest task that fits, since old ones are mostly done. */
  private Optional<RecordingTask> recent(int choice, Predicate<RecordingTask> fits) {
    List<RecordingTask> fitting = jobs.stream().filter(fits).toList();
    return fitting.isEmpty() ? Optional.empty() : Optional.of(pick(fitting, -1 - choice));
  }

  private static <T> T pick(List<T> options, int choice) {
    return options.get(Math.floorMod(choice, options.size()));
  }

  private RecordingTask jobOf(Runnable task) {
    return jobs.stream().filter(job -> job.asQueued() == task).findFirst().orElseThrow();
  }

  private void settle() {
    workers.awaitRest(pool.getQueue());
    while (!arrivals.isEmpty()) {
      Runnable oldest =
          arrivals.keySet().stream()
              .min(Comparator.comparingInt(task -> jobOf(task).id))
              .orElseThrow();
      arrivals.remove(oldest).open();
      workers.awaitRest(pool.getQueue());
    }
  }

  private List<String> observe(String outcome) {
    List<String> facts =
        new ArrayList<>(
            List.of(
                "outcome " + outcome,
                "core " + pool.getCorePoolSize(),
                "max " + pool.getMaximumPoolSize(),
                "keep-alive " + pool.getKeepAliveTime(NANOSECONDS),
                "core times out " + pool.allowsCoreThreadTimeOut(),
                "size " + pool.getPoolSize(),
                "largest " + pool.getLargestPoolSize(),
                "active " + pool.getActiveCount(),
                "tasks " + pool.getTaskCount(),
                "completed " + pool.getCompletedTaskCount(),
                "shut down " + pool.isShutdown(),
                "terminating " + pool.isTerminating(),
                "terminated " + pool.isTerminated(),
                "awaited " + Outcome.of(() -> pool.awaitTermination(0, SECONDS)),
                "terminated() calls " + terminations,
                "described " + pool.toString().substring(pool.toString().indexOf('[')),
                "live threads " + workers.alive(),
                "uncaught " + workers.uncaught(),
                "queued " + pool.getQueue().stream().map(this::jobOf).toList()));
    jobs.forEach(job -> facts.add(job.fate()));
    return facts;
  }

  @Override
  public void before(Runnable task) {
    Gate arrival = new Gate();
    arrivals.put(task, arrival);
    if (!closing) {
      arrival.pass();
    }
    jobOf(task).note(arrival.sawInterrupt() ? "before, interrupted" : "before");
  }

  @Override
  public void after(Runnable task, Throwable failure) {
    jobOf(task).note(failure == null ? "after" : "after " + failure);
  }

  @Override
  public void ended() {
    terminations.incrementAndGet();
  }

  @Override
  public void close() {
    closing = true;
    pool.shutdownNow();
    arrivals.values().forEach(Gate::open);
    jobs.forEach(job -> job.gate.open());
    workers.awaitDeath();
  }
}
