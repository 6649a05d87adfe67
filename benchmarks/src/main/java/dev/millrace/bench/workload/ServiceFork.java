package dev.millrace.bench.workload;

import dev.millrace.bench.contender.Contender;
import dev.millrace.bench.contender.Contenders;
import dev.millrace.bench.contender.Family;
import dev.millrace.bench.contender.PoolSpec;
import dev.millrace.bench.contender.SizingPools;
import dev.millrace.bench.contender.SizingSpec;
import dev.millrace.bench.workload.service.OverloadLoad;
import dev.millrace.bench.workload.service.OverloadRun;
import dev.millrace.bench.workload.service.SizingLoad;
import dev.millrace.bench.workload.service.SizingRun;
import dev.millrace.bench.workload.service.Timeline;
import dev.millrace.bench.workload.service.TimelineLog;
import java.io.IOException;
import java.util.concurrent.ExecutorService;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.BenchmarkParams;

/** Takes the contender through one service load, and hands over its timeline. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // Set by JMH.
public class ServiceFork extends ContenderParameter {
  /** An unforked run, such as the smoke preset's, only shows that the case works. */
  private static final double UNFORKED_TIME_SCALE = 0.02;

  private double timeScale;

  /** Chooses how long the phases last. */
  @Setup
  public void plan(BenchmarkParams benchmark) {
    timeScale = benchmark.getForks() == 0 ? UNFORKED_TIME_SCALE : 1;
  }

  void measure(OverloadLoad load, Cost cost) throws IOException, InterruptedException {
    OverloadRun run = new OverloadRun(load.scaled(timeScale));
    PoolSpec spec = run.spec(new StandardSpec(load.threads()));
    ExecutorService pool = Contenders.named(contender, Family.DEADLINE).start(spec);
    Usage atStart = UsageMeter.allThreads();
    publish(run.measure(pool), atStart, cost);
  }

  void measure(SizingLoad load, Cost cost) throws IOException, InterruptedException {
    Contender entered = Contenders.named(contender, Family.SIZING);
    SizingRun run =
        new SizingRun(
            load, timeScale, threads -> entered.start(new SizingSpec(new StandardSpec(threads))));
    Usage atStart = UsageMeter.allThreads();
    if (entered.id().equals(SizingPools.BEST_FIXED)) {
      publish(run.measureBestFixed(), atStart, cost);
    } else {
      publish(
          SizingPools.adapts(entered) ? run.measureAdaptive() : run.measureFixed(), atStart, cost);
    }
  }

  private static void publish(Timeline timeline, Usage atStart, Cost cost) throws IOException {
    cost.record(UsageMeter.allThreads().minus(atStart), timeline.tasks());
    TimelineLog.publish(timeline);
  }
}
