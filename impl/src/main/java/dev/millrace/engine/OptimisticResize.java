package dev.millrace.engine;

import static java.util.Objects.requireNonNull;

import dev.millrace.policy.PoolLimits;
import java.util.ConcurrentModificationException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Makes a read, a change and a write of the limits atomic, by retrying when another thread has
 * written in between. A lock would be simpler, but it would be held across users' code: the change,
 * and any override of {@code resize}. An override that is {@code synchronized} could then deadlock.
 *
 * <p>The write goes through the pool's public {@code resize}, which subclasses override and may
 * give other limits. That signature is released, and has no room for the limits that the write
 * expects to replace, so those reach {@link Resizer} in a thread-local variable.
 */
final class OptimisticResize {
  @SuppressWarnings("ThreadLocalUsage") // An override may resize another pool, which has its own.
  private final ThreadLocal<@Nullable Attempt> attempts = new ThreadLocal<>();

  /** One try, on one thread. */
  static final class Attempt {
    private final PoolLimits expected;
    private boolean overtaken;

    private Attempt(PoolLimits expected) {
      this.expected = expected;
    }

    /** Throws unless the limits are still those from which the new ones were computed. */
    void requireUnchanged(PoolLimits present) {
      if (!present.equals(expected)) {
        overtaken = true;
        throw new ConcurrentModificationException(
            "The limits changed, so the resize will be retried");
      }
    }
  }

  PoolLimits update(
      Supplier<PoolLimits> read, UnaryOperator<PoolLimits> change, Consumer<PoolLimits> write) {
    while (true) {
      Attempt attempt = new Attempt(read.get());
      PoolLimits wanted =
          requireNonNull(change.apply(attempt.expected), "The change returned null");
      if (tryWrite(attempt, wanted, write)) {
        return wanted;
      }
    }
  }

  /** Returns the calling thread's attempt, if it has one. Only one write gets each attempt. */
  @Nullable Attempt takeAttempt() {
    Attempt attempt = attempts.get();
    attempts.remove();
    return attempt;
  }

  private boolean tryWrite(Attempt attempt, PoolLimits wanted, Consumer<PoolLimits> write) {
    Attempt outer = attempts.get();
    attempts.set(attempt);
    try {
      write.accept(wanted);
    } catch (RuntimeException failure) {
      // An override may have wrapped the exception, so the flag decides.
      if (!attempt.overtaken) {
        throw failure;
      }
    } finally {
      attempts.set(outer);
    }
    return !attempt.overtaken;
  }
}
