package dev.millrace;

import dev.millrace.support.Await;
import dev.millrace.support.Gate;
import dev.millrace.support.TappedQueue;
import dev.millrace.support.Task;
import dev.millrace.support.TestThreads;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;

/** A stage that builds one kind of pool over one kind of queue, and stops the pools it built. */
final class ContractFixture extends TestThreads {
  /** A bound that no test reaches. */
  private static final int ROOMY = 4096;

  final Hooks hooks = new Hooks();
  final PoolKind poolKind;

  private final QueueKind queueKind;
  private final List<ThreadPoolExecutor> pools = new ArrayList<>();
  private final Queue<Thread> workers = new ConcurrentLinkedQueue<>();

  ContractFixture(PoolKind poolKind, QueueKind queueKind) {
    this.poolKind = poolKind;
    this.queueKind = queueKind;
  }

  BlockingQueue<Runnable> queue(int capacity) {
    return queueKind.create(capacity);
  }

  /** A roomy queue behind a tap, which makes it foreign to Millrace whatever its kind. */
  TappedQueue tappedQueue() {
    return new TappedQueue(queue(ROOMY));
  }

  ThreadPoolExecutor pool(int core, int max) {
    return pool(core, max, queue(ROOMY));
  }

  ThreadPoolExecutor pool(int core, int max, BlockingQueue<Runnable> queue) {
    ThreadPoolExecutor pool = poolKind.create(core, max, queue, hooks);
    pool.setThreadFactory(this::newWorker);
    pools.add(pool);
    return pool;
  }

  /** The thread factory that the pools start with. */
  Thread newWorker(Runnable body) {
    Thread worker = newThread(body);
    workers.add(worker);
    return worker;
  }

  /** Has the pool's next threads wait at the returned gate, started but not yet working. */
  Gate holdNewWorkers(ThreadPoolExecutor pool) {
    Gate gate = gate();
    pool.setThreadFactory(
        body ->
            newWorker(
                () -> {
                  gate.pass();
                  body.run();
                }));
    return gate;
  }

  /** Has whoever asks for the pool's next threads wait inside the factory, at the returned gate. */
  Gate holdThreadFactory(ThreadPoolExecutor pool) {
    Gate gate = gate();
    pool.setThreadFactory(
        body -> {
          gate.pass();
          return newWorker(body);
        });
    return gate;
  }

  /** Every worker made so far, oldest first, whether alive or not. */
  List<Thread> workers() {
    return List.copyOf(workers);
  }

  /** Keeps this many workers busy until the returned gate is opened. */
  Gate occupy(ThreadPoolExecutor pool, int count) {
    Gate gate = gate();
    for (int i = 0; i < count; i++) {
      handOver(pool, Task.of(gate::pass));
    }
    gate.awaitArrivals(count);
    return gate;
  }

  /** Fills the queue of a new pool, and takes it to its maximum size with every worker busy. */
  Gate saturate(ThreadPoolExecutor pool) {
    Gate gate = gate();
    int tasks = pool.getMaximumPoolSize() + pool.getQueue().remainingCapacity();
    for (int i = 0; i < tasks; i++) {
      pool.execute(Task.of(gate::pass));
    }
    gate.awaitArrivals(pool.getMaximumPoolSize());
    return gate;
  }

  /** Executes this many empty tasks, and returns them in order. */
  static List<Task> executeEmpty(ThreadPoolExecutor pool, int count) {
    List<Task> tasks = Task.empty(count);
    tasks.forEach(pool::execute);
    return tasks;
  }

  /** Executes the task as soon as it is accepted: a synchronous queue needs a waiting worker. */
  static Task handOver(ThreadPoolExecutor pool, Task task) {
    Await.until("the pool accepts " + task, () -> tryExecute(pool, task));
    return task;
  }

  static boolean tryExecute(ThreadPoolExecutor pool, Runnable task) {
    try {
      pool.execute(task);
      return true;
    } catch (RejectedExecutionException e) {
      return false;
    }
  }

  static void awaitPoolSize(ThreadPoolExecutor pool, int size) {
    Await.until("the pool has " + size + " threads", () -> pool.getPoolSize() == size);
  }

  /** Shuts the pool down and waits for it to terminate. */
  static void finish(ThreadPoolExecutor pool) throws InterruptedException {
    pool.shutdown();
    Await.termination(pool);
  }

  @Override
  protected void stopPools() {
    for (ThreadPoolExecutor pool : pools) {
      pool.shutdownNow();
      Await.until("the pool terminates", pool::isTerminated);
    }
  }

  @Override
  public String toString() {
    return poolKind + " pool over " + queueKind;
  }
}
