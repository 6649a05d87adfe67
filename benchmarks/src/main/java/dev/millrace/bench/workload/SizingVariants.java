package dev.millrace.bench.workload;

import dev.millrace.bench.contender.Ability;
import dev.millrace.bench.contender.Family;
import dev.millrace.bench.workload.service.SizingLoad;
import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Warmup;

/** Other loads for {@code service.sizing}, which show whether a pool was fitted to that one. */
@Warmup(iterations = 0)
@Measurement(iterations = 1)
public class SizingVariants extends SingleShotWorkload {
  /** Changes only the seed. */
  @Benchmark
  @Case(
      id = "sizingVariant.reseeded",
      order = 2110,
      family = Family.SIZING,
      needs = Ability.DRAIN,
      about = "service.sizing with another seed",
      score = Score.COST,
      iterationsPerTurn = 0,
      onlyIfNamed = true,
      millis = 23_000)
  public void reseeded(ServiceFork fork, Cost cost) throws IOException, InterruptedException {
    fork.measure(SizingLoad.RESEEDED, cost);
  }

  /** Makes everything smaller. */
  @Benchmark
  @Case(
      id = "sizingVariant.small",
      order = 2120,
      family = Family.SIZING,
      needs = Ability.DRAIN,
      about = "service.sizing with low limits and short tasks",
      score = Score.COST,
      iterationsPerTurn = 0,
      onlyIfNamed = true,
      millis = 23_000)
  public void small(ServiceFork fork, Cost cost) throws IOException, InterruptedException {
    fork.measure(SizingLoad.SMALL, cost);
  }

  /** Makes everything larger. */
  @Benchmark
  @Case(
      id = "sizingVariant.large",
      order = 2130,
      family = Family.SIZING,
      needs = Ability.DRAIN,
      about = "service.sizing with high limits and long, uneven tasks",
      score = Score.COST,
      iterationsPerTurn = 0,
      onlyIfNamed = true,
      millis = 23_000)
  public void large(ServiceFork fork, Cost cost) throws IOException, InterruptedException {
    fork.measure(SizingLoad.LARGE, cost);
  }

  /** Changes the order of the phases. */
  @Benchmark
  @Case(
      id = "sizingVariant.reordered",
      order = 2140,
      family = Family.SIZING,
      needs = Ability.DRAIN,
      about = "service.sizing with the kinds of work in another order",
      score = Score.COST,
      iterationsPerTurn = 0,
      onlyIfNamed = true,
      millis = 23_000)
  public void reordered(ServiceFork fork, Cost cost) throws IOException, InterruptedException {
    fork.measure(SizingLoad.REORDERED, cost);
  }
}
