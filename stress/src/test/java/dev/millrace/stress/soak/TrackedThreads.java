package dev.millrace.stress.soak;

import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;

/** Makes a round's threads and keeps track of them. As a factory, it can be told to fail. */
final class TrackedThreads implements ThreadFactory {
  private final Queue<Thread> all = new ConcurrentLinkedQueue<>();
  private final Queue<Throwable> unexpectedFailures = new ConcurrentLinkedQueue<>();
  private final AtomicInteger liveWorkers = new AtomicInteger();
  private final AtomicInteger failures = new AtomicInteger();
  private final Random random;
  private volatile boolean faulty;

  TrackedThreads(long seed) {
    random = new Random(seed);
  }

  @Override
  public Thread newThread(Runnable work) {
    if (!faulty || random.nextInt(3) > 0) {
      return track(new Worker(work, true));
    }
    failures.incrementAndGet();
    return switch (random.nextInt(3)) {
      case 0 -> null;
      case 1 -> new Worker(work, false);
      default -> throw new PlantedFailure();
    };
  }

  Thread start(String name, Runnable work) {
    Thread thread = track(new Thread(work, name));
    thread.start();
    return thread;
  }

  void setFaulty(boolean value) {
    faulty = value;
  }

  /** Forgets the failures so far, once the pool has shown that it has recovered. */
  void forgetFailures() {
    failures.set(0);
  }

  /** The one case in which queued tasks may wait: no worker, and the factory is to blame. */
  boolean hasStarvedThePool() {
    return failures.get() > 0 && liveWorkers.get() == 0;
  }

  static boolean isWorker(Thread thread) {
    return thread instanceof Worker;
  }

  List<Thread> alive() {
    all.removeIf(thread -> thread.getState() == Thread.State.TERMINATED);
    return all.stream().filter(Thread::isAlive).toList();
  }

  List<Throwable> unexpectedFailures() {
    return List.copyOf(unexpectedFailures);
  }

  String dump() {
    StringBuilder dump = new StringBuilder();
    for (Thread thread : alive()) {
      dump.append("\n").append(thread.getName()).append(" ").append(thread.getState());
      for (StackTraceElement frame : thread.getStackTrace()) {
        dump.append("\n    ").append(frame);
      }
    }
    return dump.toString();
  }

  void hear(Thread failed, Throwable failure) {
    if (!(failure instanceof PlantedFailure)) {
      unexpectedFailures.add(failure);
    }
  }

  private Thread track(Thread thread) {
    thread.setDaemon(true);
    thread.setUncaughtExceptionHandler(this::hear);
    all.add(thread);
    return thread;
  }

  private final class Worker extends Thread {
    private final boolean startable;

    Worker(Runnable work, boolean startable) {
      super(work, "worker");
      this.startable = startable;
    }

    @Override
    public synchronized void start() {
      if (!startable) {
        throw new PlantedFailure();
      }
      // Counted by its starter, so the count never touches zero while a worker is being replaced.
      liveWorkers.incrementAndGet();
      super.start();
    }

    @Override
    public void run() {
      try {
        super.run();
      } finally {
        liveWorkers.decrementAndGet();
      }
    }
  }
}
