package dev.millrace.support;

import static java.util.concurrent.TimeUnit.DAYS;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** A task that fits every kind of queue and records what happened to it. */
public class Task implements Runnable, Ranked {
  private final long rank = Ranked.next();
  private final Action body;
  private final AtomicInteger runs = new AtomicInteger();
  private volatile Thread thread;
  private volatile boolean endedInterrupted;

  Task(Action body) {
    this.body = body;
  }

  /** A task that takes the given step. */
  public static Task of(Action body) {
    return new Task(body);
  }

  /** A task that does nothing. */
  public static Task empty() {
    return new Task(() -> {});
  }

  /** Several tasks that do nothing. */
  public static List<Task> empty(int count) {
    return Stream.generate(Task::empty).limit(count).toList();
  }

  /** A task that waits at the gate and then throws. */
  public static Task failingAfter(Gate gate, Planted.Fault fault) {
    return new Task(
        () -> {
          gate.pass();
          fault.raise();
        });
  }

  /** A task that a delay queue never releases. */
  public static Task neverDue() {
    return new Task(() -> {}) {
      @Override
      public long getDelay(TimeUnit unit) {
        return unit.convert(1, DAYS);
      }
    };
  }

  /** A task that equals every other twin. */
  public static Task twin() {
    return new Twin();
  }

  @Override
  public final void run() {
    thread = Thread.currentThread();
    try {
      body.runUnchecked();
    } finally {
      endedInterrupted = Thread.currentThread().isInterrupted();
      runs.incrementAndGet();
    }
  }

  @Override
  public final long rank() {
    return rank;
  }

  /** How many runs have ended, normally or not. */
  public final int runs() {
    return runs.get();
  }

  /** Returns this task once a run has ended. */
  public final Task awaitRun() {
    Await.until(this + " has run", () -> runs() > 0);
    return this;
  }

  /** The thread of the latest run. */
  public final Thread thread() {
    return thread;
  }

  /** Whether an interrupt was pending when the latest run ended. */
  public final boolean endedInterrupted() {
    return endedInterrupted;
  }

  @Override
  public final String toString() {
    return "task " + rank;
  }

  private static final class Twin extends Task {
    Twin() {
      super(() -> {});
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Twin;
    }

    @Override
    public int hashCode() {
      return 1;
    }
  }
}
