package dev.millrace.bench.contender;

import static java.util.Objects.requireNonNull;

import com.lmax.disruptor.AlertException;
import com.lmax.disruptor.LiteBlockingWaitStrategy;
import com.lmax.disruptor.RingBuffer;
import com.lmax.disruptor.Sequence;
import com.lmax.disruptor.SequenceBarrier;
import com.lmax.disruptor.TimeoutException;
import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The LMAX Disruptor as a pool. Version 4 has no worker pool, so each of n workers takes every nth
 * slot of the ring. Submitters must finish before a shutdown.
 */
final class DisruptorPool extends AbstractExecutorService {
  /** Slots are freed only after a batch, so one long batch would make the ring seem full. */
  private static final int LONGEST_BATCH = 1_024;

  private final PoolSpec spec;
  private final RingBuffer<Slot> ring;
  private final SequenceBarrier published;
  private final WorkerThreads workers;
  private final CountDownLatch working;
  private volatile boolean dropsBacklog;

  private static final class Slot {
    // Published by the ring, and cleared by the slot's one worker.
    @Nullable Runnable task;
  }

  private DisruptorPool(PoolSpec spec) {
    this.spec = spec;
    // Unlike the default strategy, this one takes no lock while every worker is awake.
    ring = RingBuffer.createMultiProducer(Slot::new, spec.bound(), new LiteBlockingWaitStrategy());
    published = ring.newBarrier();
    workers = new WorkerThreads(spec.threadFactory());
    working = new CountDownLatch(spec.workers());
  }

  static ExecutorService start(PoolSpec spec) {
    DisruptorPool pool = new DisruptorPool(spec);
    for (int i = 0; i < spec.workers(); i++) {
      int first = i;
      Sequence passed = new Sequence();
      pool.ring.addGatingSequences(passed);
      pool.workers.newThread(() -> pool.work(first, passed)).start();
    }
    return pool;
  }

  @Override
  public void execute(Runnable task) {
    if (isShutdown() || !ring.tryPublishEvent((slot, sequence, next) -> slot.task = next, task)) {
      spec.reject(task);
    }
  }

  @Override
  public void shutdown() {
    published.alert();
  }

  @Override
  public List<Runnable> shutdownNow() {
    dropsBacklog = true;
    shutdown();
    workers.interrupt();
    return List.of();
  }

  @Override
  public boolean isShutdown() {
    return published.isAlerted();
  }

  @Override
  public boolean isTerminated() {
    return working.getCount() == 0;
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
    return working.await(timeout, unit);
  }

  private void work(long first, Sequence passed) {
    long next = first;
    try {
      while (true) {
        next = runShare(next, Math.min(published.waitFor(next), next + LONGEST_BATCH - 1));
        passed.set(next - 1);
      }
    } catch (AlertException | InterruptedException | TimeoutException shutDown) {
      if (!dropsBacklog) {
        runShare(next, ring.getCursor());
      }
    } finally {
      working.countDown();
    }
  }

  /** Runs this worker's slots up to the last, and returns its next. */
  private long runShare(long first, long last) {
    long sequence = first;
    for (int stride = spec.workers(); sequence <= last; sequence += stride) {
      Slot slot = ring.get(sequence);
      Runnable task = requireNonNull(slot.task);
      slot.task = null;
      task.run();
    }
    return sequence;
  }
}
