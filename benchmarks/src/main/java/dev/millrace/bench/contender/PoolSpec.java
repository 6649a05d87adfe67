package dev.millrace.bench.contender;

import java.util.concurrent.ThreadFactory;

/**
 * What every contender is given.
 *
 * @param workers the fixed number of threads
 * @param bound how many tasks may wait before the pool rejects one
 * @param threadFactory where the threads come from
 */
public record PoolSpec(int workers, int bound, ThreadFactory threadFactory) {}
