package dev.millrace.bench.contender;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;

/** A spec that remembers what a pool asked of it. */
final class RecordingSpec implements PoolSpec {
  final Queue<Thread> threads = new LinkedBlockingQueue<>();
  final AtomicInteger endings = new AtomicInteger();
  final AtomicInteger rejections = new AtomicInteger();
  volatile boolean onlyCounts;
  volatile Runnable lastAct = () -> {};

  private final int workers;
  private final int bound;

  RecordingSpec(int workers, int bound) {
    this.workers = workers;
    this.bound = bound;
  }

  @Override
  public int workers() {
    return workers;
  }

  @Override
  public int bound() {
    return bound;
  }

  @Override
  public ThreadFactory threadFactory() {
    return worker -> {
      Thread thread =
          new Thread(
              () -> {
                worker.run();
                lastAct.run();
              });
      thread.setDaemon(true);
      threads.add(thread);
      return thread;
    };
  }

  @Override
  public void threadEnding() {
    endings.incrementAndGet();
  }

  @Override
  public void reject(Runnable task) {
    rejections.incrementAndGet();
    if (!onlyCounts) {
      throw new RejectedExecutionException();
    }
  }

  /** Leaves out the scheduler thread that JBoss makes and never starts. */
  List<Thread> started() {
    return threads.stream().filter(thread -> thread.getState() != Thread.State.NEW).toList();
  }
}
