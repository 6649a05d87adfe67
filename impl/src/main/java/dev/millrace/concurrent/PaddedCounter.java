package dev.millrace.concurrent;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** An atomic counter that shares its cache lines with nothing, for one that many threads write. */
public abstract class PaddedCounter extends Padding {
  private static final VarHandle VALUE = Handles.field(MethodHandles.lookup(), "value", long.class);

  private volatile long value;

  /**
   * A subclass may add fields that the same threads write, and must add the padding behind them.
   */
  protected PaddedCounter() {}

  /** Returns a counter at 0. */
  public static PaddedCounter create() {
    return new Padded();
  }

  public final long get() {
    return value;
  }

  public final void add(long amount) {
    VALUE.getAndAdd(this, amount);
  }

  public final boolean compareAndSet(long expected, long newValue) {
    return VALUE.compareAndSet(this, expected, newValue);
  }

  @SuppressWarnings("unused")
  private static final class Padded extends PaddedCounter {
    private long q0, q1, q2, q3, q4, q5, q6, q7, q8, q9, q10, q11, q12, q13, q14, q15;
  }
}
