package dev.millrace.adapt;

/**
 * A pool at one moment, as a {@link SizeController} sees it.
 *
 * @param time in nanoseconds
 * @param ended the tasks that have run so far
 * @param failed those of them that threw, or were interrupted for running too long
 * @param threads the workers that it has
 * @param hung those whose tasks have run far longer than is usual
 * @param saturated whether tasks wait for lack of threads
 * @param size the present target
 * @param min the lowest target, at least 1
 * @param max the highest target
 */
record SizeSample(
    long time,
    long ended,
    long failed,
    int threads,
    int hung,
    boolean saturated,
    int size,
    int min,
    int max) {
  /**
   * Returns the size that has this many times fewer threads at work. Only a worker that ends its
   * task can retire, so a size that counted on hung ones to leave would stop the pool.
   */
  int shrunk(double factor, int stuck) {
    long working = Math.min(size - stuck - 1, Math.round((size - stuck) / factor));
    return (int) Math.max(min, Math.min(size, stuck + Math.max(1, working)));
  }
}
