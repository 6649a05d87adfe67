package dev.millrace.bench.workload;

import dev.millrace.bench.contender.Ability;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** Tasks that submit tasks, through {@code execute}. The tasks are made once and reused. */
public class Nested extends SteadyStateWorkload {

  private final CompletionCounter completions = new CompletionCounter();
  private final Semaphore finished = new Semaphore(0);
  private final Tree tree = new Tree();

  /** Runs a chain, in which only one task is ever waiting. */
  @Benchmark
  @OperationsPerInvocation(Bursts.SIZE)
  @Case(
      id = "nested.chain",
      order = 400,
      about = "A task that submits the next, in a chain of 8,192",
      needs = Ability.ASYNC,
      guests = "jetty")
  public void chain(SharedPool pool, Caller caller) throws InterruptedException {
    completions.expect(Bursts.SIZE);
    pool.executor().execute(new Link(pool.executor()));
    finished.acquire();
    completions.check();
    caller.completed(pool, Bursts.SIZE);
  }

  /** Runs a binary tree, in which no task waits for another. */
  @Benchmark
  @OperationsPerInvocation(Tree.SIZE)
  @Case(
      id = "nested.tree",
      order = 410,
      about = "A task that submits two more, in a tree of 8,191",
      needs = Ability.ASYNC)
  public void tree(SharedPool pool, Caller caller) throws InterruptedException {
    tree.run(pool.executor());
    caller.completed(pool, Tree.SIZE);
  }

  private final class Link implements Runnable {
    private final Executor executor;

    // Each execute publishes it to the next run.
    private int left = Bursts.SIZE;

    Link(Executor executor) {
      this.executor = executor;
    }

    @Override
    public void run() {
      completions.count();
      left--;
      if (left > 0) {
        executor.execute(this);
      } else {
        finished.release();
      }
    }
  }
}
