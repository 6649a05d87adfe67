package dev.millrace.bench.workload;

import dev.millrace.bench.contender.Ability;
import dev.millrace.bench.contender.Family;
import dev.millrace.bench.workload.service.OverloadLoad;
import dev.millrace.bench.workload.service.SizingLoad;
import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Warmup;

/**
 * What a service's callers see as conditions change. The result is the timeline, and not JMH's
 * score.
 */
@Warmup(iterations = 0)
@Measurement(iterations = 1)
public class Service extends SingleShotWorkload {
  /** Gives a pool two loads that it can serve, and two that it cannot. */
  @Benchmark
  @Case(
      id = "service.overload",
      order = 2000,
      family = Family.DEADLINE,
      needs = {Ability.ASYNC, Ability.WORKERS, Ability.DRAIN},
      about = "Answers in time, through mixed tasks, bursts, a flood and a slow dependency",
      score = Score.COST,
      iterationsPerTurn = 0,
      revision = 1,
      millis = 22_500)
  public void overload(ServiceFork fork, Cost cost) throws IOException, InterruptedException {
    fork.measure(OverloadLoad.STANDARD, cost);
  }

  /** Changes the work under a saturated pool. */
  @Benchmark
  @Case(
      id = "service.sizing",
      order = 2100,
      family = Family.SIZING,
      needs = Ability.DRAIN,
      about = "The throughput of a saturated pool, on four kinds of work in turn",
      score = Score.COST,
      iterationsPerTurn = 0,
      millis = 23_000)
  public void sizing(ServiceFork fork, Cost cost) throws IOException, InterruptedException {
    fork.measure(SizingLoad.STANDARD, cost);
  }
}
