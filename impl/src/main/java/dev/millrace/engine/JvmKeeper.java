package dev.millrace.engine;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.millrace.concurrent.ThreadOrigin;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * Keeps the JVM alive while a pool of virtual threads has tasks. Those threads are all daemons, so
 * the tasks would otherwise be lost when {@code main} returns. Each side writes before it reads:
 *
 * <pre>
 *   whoever starts a worker     keeper's thread
 *   reserves a slot             clears the flag
 *   reads the flag              reads the slots
 * </pre>
 */
public final class JvmKeeper {
  /** The JVM exits up to so much later than it could. */
  private static final long LOOK_NANOS = MILLISECONDS.toNanos(50);

  private final ThreadOrigin origin = ThreadOrigin.ofCurrentThread();
  private final String poolName;
  private final BooleanSupplier hasWorkers;
  private final AtomicBoolean holding = new AtomicBoolean();

  public JvmKeeper(String poolName, BooleanSupplier hasWorkers) {
    this.poolName = poolName;
    this.hasWorkers = hasWorkers;
  }

  /** Is called for each worker, once it has its slot. */
  public void hold() {
    if (holding.get() || !holding.compareAndSet(false, true)) {
      return;
    }
    try {
      Thread thread = origin.newThread(this::awaitIdlePool, /* daemon= */ false);
      thread.setName(poolName + "-keeper");
      thread.start();
    } catch (VirtualMachineError noThread) {
      holding.set(false); // The task can run all the same, and the next one tries again.
    }
  }

  private void awaitIdlePool() {
    do {
      do {
        Thread.interrupted(); // It would end every park at once.
        LockSupport.parkNanos(LOOK_NANOS);
      } while (hasWorkers.getAsBoolean());
      holding.set(false);
    } while (hasWorkers.getAsBoolean() && holding.compareAndSet(false, true));
  }
}
