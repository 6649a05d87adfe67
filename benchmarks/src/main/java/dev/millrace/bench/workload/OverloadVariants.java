package dev.millrace.bench.workload;

import dev.millrace.bench.contender.Ability;
import dev.millrace.bench.contender.Family;
import dev.millrace.bench.workload.service.OverloadLoad;
import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Other loads for {@code service.overload}, which show whether a pool was fitted to that one.
 * Simulations of them helped to choose the constants of {@code shedLoad}, so they are not unseen
 * loads for it.
 */
@Warmup(iterations = 0)
@Measurement(iterations = 1)
public class OverloadVariants extends SingleShotWorkload {
  /** Changes only the seed. */
  @Benchmark
  @Case(
      id = "overloadVariant.reseeded",
      order = 2010,
      family = Family.DEADLINE,
      needs = {Ability.ASYNC, Ability.WORKERS, Ability.DRAIN},
      about = "service.overload with another seed",
      score = Score.COST,
      iterationsPerTurn = 0,
      onlyIfNamed = true,
      revision = 1,
      millis = 22_500)
  public void reseeded(ServiceFork fork, Cost cost) throws IOException, InterruptedException {
    fork.measure(OverloadLoad.RESEEDED, cost);
  }

  /** Makes everything smaller. */
  @Benchmark
  @Case(
      id = "overloadVariant.small",
      order = 2020,
      family = Family.DEADLINE,
      needs = {Ability.ASYNC, Ability.WORKERS, Ability.DRAIN},
      about = "service.overload with few threads and short tasks",
      score = Score.COST,
      iterationsPerTurn = 0,
      onlyIfNamed = true,
      revision = 1,
      millis = 22_500)
  public void small(ServiceFork fork, Cost cost) throws IOException, InterruptedException {
    fork.measure(OverloadLoad.SMALL, cost);
  }

  /** Makes everything larger. */
  @Benchmark
  @Case(
      id = "overloadVariant.large",
      order = 2030,
      family = Family.DEADLINE,
      needs = {Ability.ASYNC, Ability.WORKERS, Ability.DRAIN},
      about = "service.overload with many threads and long, uneven tasks",
      score = Score.COST,
      iterationsPerTurn = 0,
      onlyIfNamed = true,
      revision = 1,
      millis = 22_500)
  public void large(ServiceFork fork, Cost cost) throws IOException, InterruptedException {
    fork.measure(OverloadLoad.LARGE, cost);
  }

  /** Changes the order of the phases. */
  @Benchmark
  @Case(
      id = "overloadVariant.reordered",
      order = 2040,
      family = Family.DEADLINE,
      needs = {Ability.ASYNC, Ability.WORKERS, Ability.DRAIN},
      about = "service.overload with the slow dependency before the flood",
      score = Score.COST,
      iterationsPerTurn = 0,
      onlyIfNamed = true,
      revision = 1,
      millis = 22_500)
  public void reordered(ServiceFork fork, Cost cost) throws IOException, InterruptedException {
    fork.measure(OverloadLoad.REORDERED, cost);
  }
}
