package dev.millrace.bench.cli;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.runner.format.OutputFormat;

/**
 * Finds out which benchmarks failed, by watching JMH's output. Its results do not tell: they leave
 * out a benchmark that threw, or keep the iterations from before it did.
 */
final class JmhFailures implements InvocationHandler {
  /** What JMH prints before a benchmark's stack trace, even in a warm-up fork. */
  private static final String THREW = "<failure>";

  private final OutputFormat format;

  /** A benchmark is here from its start until it ends with all of its iterations. */
  @GuardedBy("this")
  private final Set<BenchmarkParams> unfinished = new LinkedHashSet<>();

  @GuardedBy("this")
  private @Nullable BenchmarkParams current;

  @GuardedBy("this")
  private boolean threw;

  JmhFailures(OutputFormat format) {
    this.format = format;
  }

  /** Returns the format to give to JMH. */
  OutputFormat watchedFormat() {
    return (OutputFormat)
        Proxy.newProxyInstance(
            OutputFormat.class.getClassLoader(), new Class<?>[] {OutputFormat.class}, this);
  }

  /** Returns each benchmark that failed, with its parameters. */
  synchronized List<String> names() {
    return unfinished.stream().map(JmhFailures::name).distinct().toList();
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] args)
      throws ReflectiveOperationException {
    if (args != null) {
      note(method.getName(), args[0]);
    }
    return method.invoke(format, args);
  }

  private synchronized void note(String event, @Nullable Object argument) {
    if (event.equals("startBenchmark") && argument instanceof BenchmarkParams benchmark) {
      current = benchmark;
      threw = false;
      // One that only warms up the others never ends.
      if (benchmark.getMeasurement().getCount() > 0) {
        unfinished.add(benchmark);
      }
    } else if (THREW.equals(argument) && current != null) {
      threw = true;
      unfinished.add(current);
    } else if (argument instanceof BenchmarkResult result && !threw && isWhole(result)) {
      unfinished.remove(result.getParams());
    }
  }

  private static boolean isWhole(BenchmarkResult result) {
    BenchmarkParams benchmark = result.getParams();
    return result.getIterationResults().size()
        >= Math.max(1, benchmark.getForks()) * benchmark.getMeasurement().getCount();
  }

  private static String name(BenchmarkParams benchmark) {
    return benchmark.getBenchmark()
        + benchmark.getParamsKeys().stream()
            .map(key -> " " + key + "=" + benchmark.getParam(key))
            .collect(Collectors.joining());
  }
}
