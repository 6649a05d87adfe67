package dev.millrace.bench.contender;

import dev.millrace.monitor.Alarms;
import io.micrometer.core.instrument.binder.jvm.ExecutorServiceMetrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;

/**
 * Pools that time each task's wait and run, and one that does not, to show what that costs. Each
 * keeps its defaults, so Millrace has percentiles and Micrometer has none, which favours the
 * baseline.
 */
final class MonitoredPools {
  static final List<Contender> ALL =
      List.of(
          BuiltIns.inFamily(
              Family.MONITORED,
              "millrace-monitored",
              Role.SUBJECT,
              "MillraceExecutor with timing and every alarm",
              spec -> QueuePools.builder(spec).timing().alarms(Alarms.defaults()).build()),
          BuiltIns.inFamily(
              Family.MONITORED,
              "jdk-micrometer",
              Role.BASELINE,
              "The baseline under Micrometer's timing wrapper",
              spec ->
                  ExecutorServiceMetrics.monitor(
                      new SimpleMeterRegistry(), QueuePools.baseline(spec), "measured")),
          BuiltIns.inFamily(
              Family.MONITORED,
              "millrace-unmonitored",
              Role.CONTROL,
              "The same MillraceExecutor with both off",
              spec -> QueuePools.builder(spec).build()));

  private MonitoredPools() {}
}
