package dev.millrace.observe.diagnosis;

import java.util.Map;

/**
 * A pool's counters at one moment. Two of them give rates.
 *
 * @param runs the number of each busy worker's run, by thread id
 * @param cpuNanos each worker's CPU time so far, by thread id, where the JVM measures it
 */
public record PoolReading(
    long time,
    long completed,
    long submitted,
    long rejected,
    long tooLate,
    long refusedForKey,
    long refusedForRoom,
    boolean tasksWait,
    Map<Long, Long> runs,
    Map<Long, Long> cpuNanos) {}
