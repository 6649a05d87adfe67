package dev.millrace.concurrent;

import java.util.concurrent.locks.LockSupport;

/** Parks with {@link LockSupport}, and spins only on platform threads with a second CPU. */
public final class SystemParking implements Parking {
  private static final boolean MULTIPROCESSOR = Runtime.getRuntime().availableProcessors() > 1;

  /** On Windows the shortest park lasts one tick of the system's clock, which is up to 16 ms. */
  private static final boolean WINDOWS = System.getProperty("os.name", "").startsWith("Windows");

  /** A timed park ends about so much late. On Linux that is the default timer slack. */
  public static final long LATENESS_NANOS = WINDOWS ? 16_000_000 : 50_000;

  private final boolean spins;

  SystemParking(boolean spins) {
    this.spins = spins && MULTIPROCESSOR;
  }

  @Override
  public void park(Object blocker) {
    LockSupport.park(blocker);
  }

  @Override
  public void parkNanos(Object blocker, long nanos) {
    LockSupport.parkNanos(blocker, nanos);
  }

  @Override
  public void unpark(Thread thread) {
    LockSupport.unpark(thread);
  }

  @Override
  public long nanoTime() {
    return System.nanoTime();
  }

  @Override
  public boolean maySpin() {
    return spins && !VirtualThreads.seemsVirtual(Thread.currentThread());
  }

  @Override
  public boolean mayNap() {
    return !WINDOWS && maySpin();
  }

  @Override
  public void spinFor(long nanos) {
    if (maySpin()) {
      long deadline = nanoTime() + nanos;
      while (deadline - nanoTime() > 0) {
        Thread.onSpinWait();
      }
    }
  }
}
