package dev.millrace.bench.workload;

import dev.millrace.bench.contender.Ability;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;

/** The time from a call to shut down to termination, with a new pool for each shot. */
@Warmup(iterations = 30)
@Measurement(iterations = 30)
public class Shutdown extends SingleShotWorkload {
  private static final int BACKLOG = 60_000;

  /** A pool that lives for one shot. */
  @State(Scope.Benchmark)
  @SuppressWarnings("NullAway.Init") // JMH calls start first.
  public abstract static class OneShotPool extends ContenderParameter {
    final Bursts bursts = new Bursts();
    RunningPool running;
    private Usage atStart;

    abstract RunningPool prepare(StandardSpec spec) throws InterruptedException;

    /** Starts the pool, and then the meter. */
    @Setup(Level.Iteration)
    public void start(BenchmarkParams benchmark) throws InterruptedException {
      running = prepare(new StandardSpec(Shape.of(benchmark).workers()));
      atStart = UsageMeter.allThreads();
    }

    /** Keeps this pool's dying threads out of the next shot, and accounts for its tasks. */
    @TearDown(Level.Iteration)
    public void finish(Cost cost) throws InterruptedException {
      running.awaitThreadsGone();
      cost.record(UsageMeter.allThreads().minus(atStart), 1);
      bursts.completions.check();
    }
  }

  /** Workers that are all asleep. */
  @State(Scope.Benchmark)
  public static class WithIdleWorkers extends OneShotPool {
    @Override
    RunningPool prepare(StandardSpec spec) {
      RunningPool pool = new RunningPool(contender, spec);
      pool.awaitWorkersAsleep();
      return pool;
    }
  }

  /** Workers that are held at a gate, and a backlog behind them. */
  @State(Scope.Benchmark)
  @SuppressWarnings("NullAway.Init") // JMH calls start first.
  public static class WithBacklog extends OneShotPool {
    private Gate gate;

    @Override
    RunningPool prepare(StandardSpec spec) throws InterruptedException {
      RunningPool pool = new RunningPool(contender, spec);
      gate = Gate.hold(pool);
      bursts.execute(pool.executor(), BACKLOG);
      return pool;
    }
  }

  /** Shuts down a pool that has nothing to do. */
  @Benchmark
  @Case(
      id = "shutdown.idle",
      order = 900,
      about = "shutdown() through to termination, {workers} asleep",
      wide = true,
      takes = Quantity.WORKERS,
      needs = Ability.WORKERS,
      reach = Reach.QUICK,
      guests = "bare-threads",
      iterationsPerTurn = 2,
      millis = 1_900)
  public void idle(WithIdleWorkers pool) throws InterruptedException {
    pool.running.terminate();
  }

  /** Shuts down first and opens the gate second, so that the whole backlog runs after shutdown. */
  @Benchmark
  @Case(
      id = "shutdown.drain",
      order = 910,
      about = "shutdown() through to termination, running 60,000 queued tasks",
      takes = Quantity.WORKERS,
      needs = {Ability.WORKERS, Ability.QUEUE, Ability.DRAIN},
      iterationsPerTurn = 2,
      millis = 1_700)
  public void drain(WithBacklog pool) throws InterruptedException {
    pool.running.executor().shutdown();
    pool.gate.open();
    pool.running.awaitTermination();
  }

  /** Takes the backlog back. The interrupt lets the workers through the gate. */
  @Benchmark
  @Case(
      id = "shutdown.now",
      order = 920,
      about = "shutdownNow() through to termination, returning 60,000 tasks",
      takes = Quantity.WORKERS,
      needs = {Ability.WORKERS, Ability.QUEUE, Ability.HAND_BACK},
      iterationsPerTurn = 3,
      millis = 1_500)
  public void now(WithBacklog pool) throws InterruptedException {
    pool.bursts.completions.expect(-pool.running.executor().shutdownNow().size());
    pool.running.awaitTermination();
  }
}
