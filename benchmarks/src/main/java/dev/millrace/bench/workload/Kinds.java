package dev.millrace.bench.workload;

import dev.millrace.bench.contender.Family;
import dev.millrace.bench.contender.RankedTask;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutionException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Warmup;

/** Each kind of pool against its counterpart in the JDK, on the work that it is meant for. */
public class Kinds extends SteadyStateWorkload {
  private static final int PRIORITIES = 8;

  private final Bursts bursts = new Bursts();
  private final Runnable[] ranked = rankedTasks();
  private final Tree tree = new Tree(Tree.SIZE, 0);

  /** Runs a burst on a fixed pool. */
  @Benchmark
  @OperationsPerInvocation(Bursts.SIZE)
  @Case(
      id = "kinds.fixed",
      onlyIfNamed = true,
      order = 1200,
      family = Family.FIXED,
      about = "An empty task run to completion, on a fixed pool")
  public void fixed(SharedPool pool, Caller caller) throws InterruptedException {
    bursts.run(pool, caller);
  }

  /** Runs a burst on one thread. */
  @Benchmark
  @OperationsPerInvocation(Bursts.SIZE)
  @Case(
      id = "kinds.single",
      order = 1210,
      family = Family.SINGLE,
      about = "An empty task run to completion, on one thread")
  public void single(SharedPool pool, Caller caller) throws InterruptedException {
    bursts.run(pool, caller);
  }

  /** Hands off one task, and waits for its result. */
  @Benchmark
  @Warmup(iterations = UNTIL_COMPILER_RESTS)
  @Case(
      id = "kinds.cached",
      order = 1220,
      family = Family.CACHED,
      about = "submit().get() of an empty task, on a cached pool",
      millis = 4_600)
  public void cached(SharedPool pool, Caller caller)
      throws InterruptedException, ExecutionException {
    RoundTrip.call(pool, caller, RoundTrip.EMPTY);
  }

  /** Runs a burst of mixed priorities, all above that of the task which marks its end. */
  @Benchmark
  @OperationsPerInvocation(Bursts.SIZE)
  @Case(
      id = "kinds.priority",
      order = 1230,
      family = Family.PRIORITY,
      about = "An empty task run to completion, with 8 priorities at random",
      revision = 1)
  public void priority(SharedPool pool, Caller caller) throws InterruptedException {
    for (Runnable task : ranked) {
      pool.executor().execute(task);
    }
    bursts.completions.expect(Bursts.SIZE);
    bursts.finish(pool, caller);
  }

  /** Runs a binary tree. */
  @Benchmark
  @OperationsPerInvocation(Tree.SIZE)
  @Case(
      id = "kinds.stealing",
      order = 1240,
      family = Family.STEALING,
      about = "A task that submits two more, on a work-stealing pool")
  public void stealing(SharedPool pool, Caller caller) throws InterruptedException {
    tree.run(pool.executor());
    caller.completed(pool, Tree.SIZE);
  }

  private Runnable[] rankedTasks() {
    Runnable task = bursts.completions.task(0);
    return new SplittableRandom(1)
        .ints(Bursts.SIZE, 1, PRIORITIES + 1)
        .mapToObj(priority -> new RankedTask(priority, task))
        .toArray(Runnable[]::new);
  }
}
