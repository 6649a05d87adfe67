package dev.millrace.observe;

import dev.millrace.monitor.Latencies;
import dev.millrace.monitor.PoolState;
import dev.millrace.monitor.PoolStats;
import dev.millrace.time.TimeFormat;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;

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
    Optional<Latencies> runTime,
    Optional<Duration> oldestWait,
    Optional<Duration> longestRun,
    Optional<Duration> shedLoad,
    Optional<Duration> rejectIfWaitExceeds,
    Optional<Duration> expireAfter,
    Optional<Duration> interruptAfter,
    Optional<Duration> predictedWait,
    boolean shedding,
    long shed,
    long expired,
    long late,
    long interrupted,
    OptionalInt targetThreads,
    Optional<String> sizingReason,
    OptionalInt keys,
    int waitingForKey,
    OptionalLong queueWeight,
    OptionalLong queuedWeight,
    long tooLate,
    boolean virtualThreads)
    implements PoolStats {
  @Override
  public String toString() {
    return (name.isEmpty() ? "" : name + ": ")
        + state.name().toLowerCase(Locale.ROOT).replace('_', ' ')
        + ("; "
            + activeThreads
            + " of "
            + threads
            + (virtualThreads ? " virtual" : "")
            + " threads active")
        + (" (core " + coreThreads + ", max " + maxThreads + ", largest " + largestThreads + ")")
        + ("; "
            + queueDepth
            + (queueCapacity == Integer.MAX_VALUE ? "" : " of " + queueCapacity)
            + " queued")
        + (queuedWeight.isPresent() ? ", weighing " + queuedWeight.getAsLong() : "")
        + (queueWeight.isPresent() ? " of " + queueWeight.getAsLong() : "")
        + (keys.isPresent()
            ? "; keys " + keys.getAsInt() + ", waiting for a key " + waitingForKey
            : "")
        + ("; " + submitted + " submitted, " + completed + " completed, ")
        + (failed + " failed, " + rejected + " rejected")
        + (shedLoad.isPresent() || shed > 0 ? " (" + shed + " shed)" : "")
        + (tooLate > 0 ? " (" + tooLate + " too late)" : "")
        + (expireAfter.isPresent() || expired > 0 ? ", " + expired + " expired" : "")
        + (late > 0 ? ", " + late + " late" : "")
        + (interruptAfter.isPresent() || interrupted > 0 ? ", " + interrupted + " interrupted" : "")
        + (shedding ? "; shedding load" : "")
        + queueWait.map(times -> "; wait " + times).orElse("")
        + runTime.map(times -> "; run " + times).orElse("")
        + age("; oldest wait ", oldestWait)
        + age("; longest run ", longestRun)
        + predictedWait.map(time -> "; predicted wait " + TimeFormat.of(time.toNanos())).orElse("")
        + sizingReason
            .map(why -> "; target " + targetThreads.orElseThrow() + " (" + why + ")")
            .orElse("");
  }

  private static String age(String what, Optional<Duration> time) {
    return time.filter(age -> !age.isZero())
        .map(age -> what + TimeFormat.of(age.toNanos()))
        .orElse("");
  }
}
