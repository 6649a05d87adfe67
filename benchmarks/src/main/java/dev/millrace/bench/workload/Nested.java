package dev.millrace.bench.workload;

import dev.millrace.bench.contender.Ability;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.BenchmarkParams;

/** Tasks that submit tasks, through {@code execute}. The tasks are made once and reused. */
@SuppressWarnings("NullAway.Init") // JMH calls plan first.
public class Nested extends SteadyStateWorkload {

  private final CompletionCounter completions = new CompletionCounter();
  private final Semaphore finished = new Semaphore(0);
  private int size;
  private Runnable body;
  private @Nullable Tree tree;
  private long taskNanos;

  /** Sizes the chain or the tree. */
  @Setup
  public void plan(BenchmarkParams benchmark) {
    Shape shape = Shape.of(benchmark);
    size = shape.burst();
    taskNanos = shape.taskNanos();
    body = completions.task(taskNanos);
  }

  /** Runs a chain, in which only one task is ever waiting. */
  @Benchmark
  @OperationsPerInvocation(Bursts.SIZE)
  @Case(
      id = "nested.chain",
      order = 400,
      about = "{task} that submits the next, in a chain of {burst}",
      tasks = Tasks.CHAIN,
      takes = {Quantity.WORKERS, Quantity.SUBMITTERS, Quantity.TASK},
      needs = Ability.ASYNC,
      guests = "jetty")
  public void chain(SharedPool pool, Caller caller) throws InterruptedException {
    completions.expect(size);
    pool.executor().execute(new Link(pool.executor()));
    finished.acquire();
    completions.check();
    caller.completed(pool, size);
  }

  /** Runs a binary tree, in which no task waits for another. */
  @Benchmark
  @OperationsPerInvocation(Tree.SIZE)
  @Case(
      id = "nested.tree",
      order = 410,
      about = "{task} that submits two more, in a tree of {burst}",
      tasks = Tasks.SPIN,
      takes = {Quantity.WORKERS, Quantity.SUBMITTERS, Quantity.TASK},
      needs = Ability.ASYNC)
  public void tree(SharedPool pool, Caller caller) throws InterruptedException {
    if (tree == null) {
      tree = new Tree(size, taskNanos);
    }
    tree.run(pool.executor());
    caller.completed(pool, size);
  }

  private final class Link implements Runnable {
    private final Executor executor;

    // Each execute publishes it to the next run.
    private int left = size;

    Link(Executor executor) {
      this.executor = executor;
    }

    @Override
    public void run() {
      body.run();
      left--;
      if (left > 0) {
        executor.execute(this);
      } else {
        finished.release();
      }
    }
  }
}
