package dev.millrace.bench.workload;

import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A binary tree of tasks, each of which submits its children. It is made once and reused. */
@SuppressWarnings("NullAway.Init") // No node runs before run has set the executor.
final class Tree {
  static final int SIZE = (2 << 12) - 1;

  private final CompletionCounter completions = new CompletionCounter();
  private final Semaphore finished = new Semaphore(0);
  private final int size;
  private final Runnable body;
  private final Node root;

  // The first execute publishes it.
  private Executor executor;

  /** Makes a tree whose size is one less than a power of two. */
  Tree(int size, long taskNanos) {
    if (Integer.bitCount(size + 1) != 1) {
      throw new IllegalArgumentException("No whole tree has " + size + " tasks");
    }
    this.size = size;
    body = completions.task(taskNanos);
    root = new Node(null, Integer.bitCount(size) - 1);
  }

  /** Runs every task. */
  void run(Executor pool) throws InterruptedException {
    executor = pool;
    completions.expect(size);
    executor.execute(root);
    finished.acquire();
    completions.check();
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
      body.run();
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
