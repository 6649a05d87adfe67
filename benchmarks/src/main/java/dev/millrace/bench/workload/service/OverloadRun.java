package dev.millrace.bench.workload.service;

import dev.millrace.policy.DropReason;
import dev.millrace.policy.Droppable;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.LongAdder;

/** Sends a load to a pool once, in an open loop: no caller waits for another. */
public final class OverloadRun {
  private final OverloadLoad load;
  private final List<Request> requests;
  private final LongAdder ran = new LongAdder();
  private final LongAdder expired = new LongAdder();
  private final LongAdder rejected = new LongAdder();

  /** Each is written by its task, and read once the pool has terminated. */
  private final double[] answeredAt;

  /** Set by the sender once every caller has given up, so that a backlog drains at once. */
  private volatile boolean over;

  /** Plans the arrivals. */
  public OverloadRun(OverloadLoad load) {
    this.load = load;
    requests = load.requests();
    answeredAt = new double[requests.size()];
    Arrays.fill(answeredAt, Double.POSITIVE_INFINITY);
  }

  /** Counts a task that the pool refused. Any thread may call it. */
  public void countRejection() {
    rejected.increment();
  }

  /** Sends every request at its time, terminates the pool, and checks that no task was lost. */
  public Timeline measure(ExecutorService pool) throws InterruptedException {
    long origin = System.nanoTime() + Time.nanos(load.warmUpSeconds());
    for (int i = 0; i < requests.size(); i++) {

      Time.sleepUntil(origin + Time.nanos(requests.get(i).arrival()));
      pool.execute(new Call(i, origin));
    }
    Time.sleep(load.deadlineMillis() / 1e3);
    over = true;
    pool.shutdown();
    Time.awaitTermination(pool);
    requireAllAccountedFor();
    return new OverloadScore(load, requests, answeredAt).timeline();
  }

  private void serve(int request, long origin) {
    ran.increment();
    if (!over) {
      double slowdown = load.phaseAt(Time.secondsSince(origin)).slowdown();
      Time.sleep(requests.get(request).calmSeconds() * slowdown);
      answeredAt[request] = Time.secondsSince(origin);
    }
  }

  private void requireAllAccountedFor() {
    if (ran.sum() + rejected.sum() + expired.sum() != requests.size()) {
      throw new IllegalStateException(
          "Of %d tasks, %d ran, %d were rejected and %d expired"
              .formatted(requests.size(), ran.sum(), rejected.sum(), expired.sum()));
    }
  }

  /** Every pool gets this task. It lets Millrace expire it, as a service's own request would. */
  private final class Call implements Runnable, Droppable {
    private final int request;
    private final long origin;

    Call(int request, long origin) {
      this.request = request;
      this.origin = origin;
    }

    @Override
    public void run() {
      serve(request, origin);
    }

    @Override
    public void dropped(DropReason reason) {
      expired.increment();
    }
  }
}
