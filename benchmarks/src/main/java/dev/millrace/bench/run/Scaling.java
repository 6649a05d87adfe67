package dev.millrace.bench.run;

import dev.millrace.bench.workload.BenchmarkCase;
import dev.millrace.bench.workload.Quantity;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;

/** The curves of the preset {@code scaling}. */
final class Scaling {
  private static final int LEAST_TOP = 8;

  /** What it varies in each of its cases, one quantity at a time. */
  private static final Map<String, Set<Quantity>> CASES =
      Map.of(
          "throughput.empty-1", Set.of(Quantity.SUBMITTERS, Quantity.TASK),
          "throughput.crowded", Set.of(Quantity.WORKERS),
          "throughput.1us", Set.of(Quantity.WORKERS),
          "equipped.empty-1", Set.of(Quantity.TASK));

  private Scaling() {}

  static boolean includes(BenchmarkCase benchmarkCase) {
    return CASES.containsKey(benchmarkCase.id()) || benchmarkCase.fromPlugin();
  }

  /** Returns a case's points. One that the user has named gets all the curves that it can have. */
  static List<Map<Quantity, Long>> points(BenchmarkCase benchmarkCase, boolean named, int cores) {
    Set<Quantity> all = EnumSet.allOf(Quantity.class);
    Set<Quantity> wanted = named ? all : CASES.getOrDefault(benchmarkCase.id(), all);
    return benchmarkCase.takes().stream()
        .filter(wanted::contains)
        .flatMap(
            quantity -> Sweep.grid(List.of(Sweep.of(quantity, values(quantity, cores)))).stream())
        .filter(point -> benchmarkCase.canRunAt(point, cores))
        .toList();
  }

  /** Threads double up to twice the cores, and the cores themselves are a point. */
  private static LongStream values(Quantity quantity, int cores) {
    if (quantity == Quantity.TASK) {
      return LongStream.of(0, 200, 1_000, 5_000, 20_000, 100_000);
    }
    long top = Math.max(LEAST_TOP, 2L * cores);
    return LongStream.concat(
            LongStream.iterate(1, each -> each < top, each -> 2 * each), LongStream.of(cores, top))
        .filter(each -> each <= quantity.most());
  }
}
