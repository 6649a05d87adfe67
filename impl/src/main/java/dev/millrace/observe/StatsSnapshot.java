package dev.millrace.observe;

import dev.millrace.monitor.Latencies;
import dev.millrace.monitor.PoolState;
import dev.millrace.monitor.PoolStats;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;

/** The only implementation of {@link PoolStats}. */
record StatsSnapshot(
    String name,
    PoolState state,
    int coreThreads,
    int maxThreads,
    int queueCapacity,
    Duration keepAlive,
    int threads,
    int activeThreads,
    int largestThreads,
    int queueDepth,
    long submitted,
    long completed,
    long failed,
    long rejected,
    Optional<Latencies> queueWait,
    Optional<Latencies> runTime)
    implements PoolStats {
  @Override
  public String toString() {
    return (name.isEmpty() ? "" : name + ": ")
        + state.name().toLowerCase(Locale.ROOT).replace('_', ' ')
        + ("; " + activeThreads + " of " + threads + " threads active")
        + (" (core " + coreThreads + ", max " + maxThreads + ", largest " + largestThreads + ")")
        + ("; "
            + queueDepth
            + (queueCapacity == Integer.MAX_VALUE ? "" : " of " + queueCapacity)
            + " queued")
        + ("; " + submitted + " submitted, " + completed + " completed, ")
        + (failed + " failed, " + rejected + " rejected")
        + queueWait.map(times -> "; wait " + times).orElse("")
        + runTime.map(times -> "; run " + times).orElse("");
  }
}
