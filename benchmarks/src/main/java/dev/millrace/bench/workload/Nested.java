package dev.millrace.bench.workload;

import dev.millrace.bench.contender.Ability;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;

/** Tasks that submit tasks, through {@code execute}. The tasks are made once and reused. */
@SuppressWarnings("NullAway.Init") // JMH calls build first.
public class Nested extends Steady {
  private static final int TREE_DEPTH = 12;
  private static final int TREE_SIZE = (2 << TREE_DEPTH) - 1;

  private final Tally tally = new Tally();
  private final Semaphore finished = new Semaphore(0);
  private ExecutorService executor;
  private Node root;

  /** Builds the tree. */
  @Setup
  public void build(SharedPool pool) {
    executor = pool.executor();
    root = new Node(null, TREE_DEPTH);
  }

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
    run(new Link(), Bursts.SIZE);
    caller.completed(pool, Bursts.SIZE);
  }

  /** Runs a binary tree, in which no task waits for another. */
  @Benchmark
  @OperationsPerInvocation(TREE_SIZE)
  @Case(
      id = "nested.tree",
      order = 410,
      about = "A task that submits two more, in a tree of 8,191",
      needs = Ability.ASYNC)
  public void tree(SharedPool pool, Caller caller) throws InterruptedException {
    run(root, TREE_SIZE);
    caller.completed(pool, TREE_SIZE);
  }

  private void run(Runnable first, int tasks) throws InterruptedException {
    tally.expect(tasks);
    executor.execute(first);
    finished.acquire();
    tally.check();
  }

  private final class Link implements Runnable {
    // Each execute publishes it to the next run.
    private int left = Bursts.SIZE;

    @Override
    public void run() {
      tally.count();
      left--;
      if (left > 0) {
        executor.execute(this);
      } else {
        finished.release();
      }
    }
  }

  /** Completion climbs the tree, so no counter is shared by more than two tasks. */
  private final class Node implements Runnable {
    private final @Nullable Node parent;
    private final Node[] children;
    private final AtomicInteger childrenDone = new AtomicInteger();

    Node(@Nullable Node parent, int depth) {
      this.parent = parent;
      children =
          depth == 0
              ? new Node[0]
              : new Node[] {new Node(this, depth - 1), new Node(this, depth - 1)};
    }

    @Override
    public void run() {
      tally.count();
      for (Node child : children) {
        executor.execute(child);
      }
      if (children.length == 0) {
        complete();
      }
    }

    private void complete() {
      if (parent == null) {
        finished.release();
      } else if (parent.childrenDone.incrementAndGet() % 2 == 0) {
        parent.complete();
      }
    }
  }
}
