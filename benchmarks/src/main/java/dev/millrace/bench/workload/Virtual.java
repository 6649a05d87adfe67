package dev.millrace.bench.workload;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.millrace.bench.contender.Ability;
import dev.millrace.bench.contender.Family;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CountDownLatch;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;

/** Pools that give each task a virtual thread, with thousands of tasks running at once. */
public class Virtual extends SingleShotWorkload {
  private static final int AT_ONCE = 10_000;
  private static final int SLEEPS = 20 * AT_ONCE;
  private static final long SLEEP_MILLIS = 10;
  private static final int WAITING = 1_000_000;
  private static final int SUBMITS = 4_096;

  /** A pool that runs so many tasks at once, and has room for a million more. */
  public abstract static class Limited extends SharedPool {
    /** A million parked threads need nearly this much. */
    private static final long LEAST_HEAP = 3L << 30;

    private final CountDownLatch released = new CountDownLatch(1);

    abstract int limit();

    @Override
    StandardSpec spec(int workers) {
      return new StandardSpec(limit()).withBound(WAITING);
    }

    /**
     * Submits tasks that last until {@link #stop}, and waits until so many of them run. Unforked,
     * it submits no more than any heap holds.
     */
    int hold(int tasks, int running, BenchmarkParams benchmark) throws InterruptedException {
      if (benchmark.getForks() > 0
          && tasks > AT_ONCE
          && Runtime.getRuntime().maxMemory() < LEAST_HEAP) {
        throw new IllegalStateException("This case needs a larger heap: add --jvm-args -Xmx4g");
      }
      int count = benchmark.getForks() == 0 ? Math.min(tasks, AT_ONCE) : tasks;
      CountDownLatch started = new CountDownLatch(Math.min(count, running));
      Runnable task =
          () -> {
            started.countDown();
            Uninterruptibles.awaitUninterruptibly(released);
          };
      for (int i = 0; i < count; i++) {
        executor().execute(task);
      }
      started.await();
      return count;
    }

    @Override
    public synchronized void stop() throws InterruptedException {
      released.countDown();
      super.stop();
    }
  }

  /** It runs 10,000 at once. */
  @State(Scope.Benchmark)
  public static class TenThousand extends Limited {
    @Override
    int limit() {
      return AT_ONCE;
    }
  }

  /** It has a thousand tasks running, and room for a batch more. */
  @State(Scope.Benchmark)
  public static class BesideFew extends Limited {
    private boolean holding;

    int running() {
      return 1_000;
    }

    @Override
    int limit() {
      return running() + SUBMITS;
    }

    /** Starts those tasks, once. */
    @Setup(Level.Iteration)
    public void holdTasks(BenchmarkParams benchmark) throws InterruptedException {
      if (!holding) {
        holding = true;
        hold(running(), running(), benchmark);
      }
    }
  }

  /** The same with a hundred thousand. */
  @State(Scope.Benchmark)
  public static class BesideMany extends BesideFew {
    @Override
    int running() {
      return 100_000;
    }
  }

  /** Submits tasks that sleep, and waits for them all. */
  @Benchmark
  @Warmup(iterations = 5)
  @Measurement(iterations = 8)
  @OperationsPerInvocation(SLEEPS)
  @Case(
      id = "virtual.blocking",
      order = 1260,
      family = Family.VIRTUAL,
      iterationsPerTurn = 0,
      about = "A task that sleeps for 10 ms, with 10,000 at once and as many waiting",
      onlyIfNamed = true,
      millis = 8_000)
  public void blocking(TenThousand pool, Caller caller) throws InterruptedException {
    // The submitter refills the backlog a tenth at a time, so that it is seldom woken.
    int batch = AT_ONCE / 10;
    Deque<CountDownLatch> open = new ArrayDeque<>();
    for (int submitted = 0; submitted < SLEEPS; submitted += batch) {
      if (open.size() * batch == 2 * AT_ONCE) {
        open.remove().await();
      }
      open.add(submit(pool, batch, Virtual::sleep));
    }
    for (CountDownLatch done : open) {
      done.await();
    }
    caller.completed(pool, SLEEPS);
  }

  /** Measures the heap that a million waiting tasks retain. */
  @Benchmark
  @Warmup(iterations = 0)
  @Measurement(iterations = 1)
  @Case(
      id = "virtual.memory",
      order = 1261,
      family = Family.VIRTUAL,
      iterationsPerTurn = 0,
      about = "The heap that one of 1,000,000 waiting tasks keeps",
      score = Score.COST,
      needs = Ability.QUEUE,
      onlyIfNamed = true,
      millis = 12_000)
  public void memory(TenThousand pool, Cost cost, BenchmarkParams benchmark)
      throws InterruptedException {
    pool.hold(AT_ONCE, AT_ONCE, benchmark);
    Usage atStart = RetainedHeap.now();
    int waiting = pool.hold(WAITING, 0, benchmark);
    while (benchmark.getForks() > 0 && !UsageMeter.otherThreadsComeToRest()) {
      Thread.sleep(SLEEP_MILLIS); // Threads that have yet to park have no stack on the heap.
    }
    cost.record(RetainedHeap.growthSince(atStart), waiting);
  }

  /** Runs a batch of empty tasks beside a thousand others. */
  @Benchmark
  @Warmup(iterations = 200)
  @Measurement(iterations = 200)
  @OperationsPerInvocation(SUBMITS)
  @Case(
      id = "virtual.beside-1k",
      order = 1262,
      family = Family.VIRTUAL,
      iterationsPerTurn = 0,
      about = "An empty task submitted and run, beside 1,000 that are running",
      onlyIfNamed = true,
      millis = 4_000)
  public void besideFew(BesideFew pool, Caller caller) throws InterruptedException {
    runBatch(pool, caller);
  }

  /** Does the same beside a hundred thousand. */
  @Benchmark
  @Warmup(iterations = 200)
  @Measurement(iterations = 200)
  @OperationsPerInvocation(SUBMITS)
  @Case(
      id = "virtual.beside-100k",
      order = 1263,
      family = Family.VIRTUAL,
      iterationsPerTurn = 0,
      about = "An empty task submitted and run, beside 100,000 that are running",
      onlyIfNamed = true,
      millis = 6_000)
  public void besideMany(BesideMany pool, Caller caller) throws InterruptedException {
    runBatch(pool, caller);
  }

  private static void runBatch(SharedPool pool, Caller caller) throws InterruptedException {
    submit(pool, SUBMITS, () -> {}).await();
    caller.completed(pool, SUBMITS);
  }

  private static CountDownLatch submit(SharedPool pool, int count, Runnable body) {
    CountDownLatch done = new CountDownLatch(count);
    Runnable task =
        () -> {
          body.run();
          done.countDown();
        };
    for (int i = 0; i < count; i++) {
      pool.executor().execute(task);
    }
    return done;
  }

  private static void sleep() {
    try {
      Thread.sleep(SLEEP_MILLIS);
    } catch (InterruptedException e) {
      throw new IllegalStateException("A task was interrupted", e);
    }
  }
}
