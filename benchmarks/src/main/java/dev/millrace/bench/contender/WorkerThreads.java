package dev.millrace.bench.contender;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** A thread factory that remembers its threads, for a pool that must interrupt or await them. */
final class WorkerThreads implements ThreadFactory {
  private final ThreadFactory source;
  private final List<Thread> threads = new CopyOnWriteArrayList<>();

  WorkerThreads(ThreadFactory source) {
    this.source = source;
  }

  @Override
  public Thread newThread(Runnable worker) {
    Thread thread = source.newThread(worker);
    threads.add(thread);
    return thread;
  }

  void interrupt() {
    threads.forEach(Thread::interrupt);
  }

  void unpark() {
    threads.forEach(LockSupport::unpark);
  }

  boolean ended() {
    return threads.stream().noneMatch(Thread::isAlive);
  }

  boolean awaitEnd(long timeout, TimeUnit unit) throws InterruptedException {
    long start = System.nanoTime();
    long nanos = Math.max(0, unit.toNanos(timeout));
    for (Thread thread : threads) {
      TimeUnit.NANOSECONDS.timedJoin(thread, nanos - (System.nanoTime() - start));
    }
    return ended();
  }
}
