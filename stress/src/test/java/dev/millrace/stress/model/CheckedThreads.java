package dev.millrace.stress.model;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jcstress.annotations.State;

/** Makes workers that run on the checker's threads, when a race asks for them. */
final class CheckedThreads implements ThreadFactory {
  final AtomicInteger run = new AtomicInteger();
  private final CheckedParking parking;
  private final Queue<FakeThread> started = new ConcurrentLinkedQueue<>();

  CheckedThreads(CheckedParking parking) {
    this.parking = parking;
  }

  @Override
  public Thread newThread(Runnable worker) {
    return new FakeThread(worker);
  }

  /** Runs the workers that have been started, one after another, until none is left. */
  void runWorkers() {
    for (FakeThread next = started.poll(); next != null; next = started.poll()) {
      next.runHere();
    }
  }

  /** Runs the one that was started first. */
  void runOneWorker() {
    started.remove().runHere();
  }

  /** The thread that the pool knows. It passes interrupts to the one that runs the worker. */
  private final class FakeThread extends Thread {
    private final Runnable worker;
    private volatile Thread runner;
    private boolean inspected;

    FakeThread(Runnable worker) {
      super("stand-in");
      this.worker = worker;
    }

    /**
     * Returns {@code NEW} only to the pool's own check. Otherwise the model checker would wait for
     * this thread to run.
     */
    @Override
    public State getState() {
      State state = inspected ? State.RUNNABLE : State.NEW;
      inspected = true;
      return state;
    }

    @Override
    @SuppressWarnings("UnsynchronizedOverridesSynchronized")
    public void start() {
      started.add(this);
    }

    /**
     * One that comes before the worker runs, or after, is dropped, as it may be for a real thread.
     */
    @Override
    public void interrupt() {
      Thread thread = runner;
      if (thread != null) {
        parking.interrupt(thread);
      }
    }

    void runHere() {
      run.incrementAndGet();
      runner = Thread.currentThread();
      try {
        worker.run();
      } catch (CheckedPool.Fault planted) {
        // This worker is meant to die.
      }
      runner = null;
      Thread.interrupted();
    }
  }
}
