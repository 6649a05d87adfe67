package dev.millrace.adapt;

/**
 * A pool at one moment, as a {@link SizeController} sees it.
 *
 * @param time in nanoseconds
 * @param completed the tasks that have ended so far
 * @param threads the workers that it has
 * @param saturated whether tasks wait for lack of threads
 * @param size the present target
 * @param min the lowest target, at least 1
 * @param max the highest target
 */
record SizeSample(
    long time, long completed, int threads, boolean saturated, int size, int min, int max) {}
