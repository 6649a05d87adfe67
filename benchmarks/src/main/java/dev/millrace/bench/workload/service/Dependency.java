package dev.millrace.bench.workload.service;

import dev.millrace.toolkit.Work;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

/** Does one kind of work, and holds what its tasks contend for. */
final class Dependency {
  private final WorkKind kind;
  private final AtomicInteger callers = new AtomicInteger();
  private final Semaphore connections;

  Dependency(WorkKind kind) {
    this.kind = kind;
    connections = new Semaphore(kind.limit(), /* fair= */ true);
  }

  /** Does a task of this many times the mean size. */
  void call(double size) {
    double seconds = size * kind.millis() / 1e3;
    switch (kind.behaviour()) {
      case WAITS -> Time.sleep(seconds);
      case THRASHES -> thrash(seconds);
      case COMPUTES -> Work.spin(Time.nanos(seconds));
      case CONNECTIONS -> holdConnection(seconds);
    }
  }

  private void thrash(double seconds) {
    double crowding = Math.max(1, callers.incrementAndGet() / (double) kind.limit());
    Time.sleep(seconds * crowding * crowding);
    callers.decrementAndGet();
  }

  private void holdConnection(double seconds) {
    connections.acquireUninterruptibly();
    try {
      Time.sleep(seconds);
    } finally {
      connections.release();
    }
  }
}
