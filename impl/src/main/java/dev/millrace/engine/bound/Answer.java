package dev.millrace.engine.bound;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What admission says to a task: it is accepted, or it is refused for a reason. */
public final class Answer {
  /** What stands in a refused task's way. */
  public enum Cause {
    /** The pool as a whole. */
    POOL,
    /** The other tasks of its key. More threads would not help it. */
    KEY,
    /** The bound on weight. */
    WEIGHT,
    /** Its own deadline. */
    DEADLINE
  }

  public static final Answer ACCEPTED = fixed(Cause.POOL, "");

  /** The pool has no place left, and a submitter that waits will be woken when it has one. */
  public static final Answer FULL =
      fixed(Cause.POOL, "its queue is full, and it can start no more threads");

  public static final Answer SHUT_DOWN = fixed(Cause.POOL, "it has shut down");

  /** The submitter is a worker, and all the others are waiting too, so nobody could make room. */
  public static final Answer LAST_WORKER =
      fixed(
          Cause.POOL,
          "its last free worker cannot wait, since no thread would be left to make room");

  /** The submitter is the one running task of the same key, so nobody could make room. */
  public static final Answer OWN_KEY =
      fixed(
          Cause.POOL, "a task cannot wait for room in its own key, since only its end makes room");

  public static final Answer NO_TIME_LEFT = fixed(Cause.DEADLINE, "the task's deadline has passed");

  private final Cause cause;
  private final Supplier<String> reason;
  private final @Nullable Supplier<Duration> retryAfter;

  private Answer(Cause cause, Supplier<String> reason, @Nullable Supplier<Duration> retryAfter) {
    this.cause = cause;
    this.reason = reason;
    this.retryAfter = retryAfter;
  }

  /** It uses no lambda, each of which would add to the start-up of every pool. */
  private static Answer fixed(Cause cause, String reason) {
    return refused(
        cause,
        new Supplier<>() {
          @Override
          public String get() {
            return reason;
          }
        });
  }

  /** Returns a refusal, whose reason is put into words only if somebody asks. */
  public static Answer refused(Supplier<String> reason) {
    return refused(Cause.POOL, reason);
  }

  public static Answer refused(Cause cause, Supplier<String> reason) {
    return new Answer(cause, reason, null);
  }

  /** Returns a refusal by {@code shedLoad}, which can say when to try again. */
  public static Answer shed(Cause cause, Supplier<String> reason, Supplier<Duration> retryAfter) {
    return new Answer(cause, reason, retryAfter);
  }

  public boolean isAccepted() {
    return this == ACCEPTED;
  }

  public boolean isShed() {
    return retryAfter != null;
  }

  /** Whether it ends a wait for room, and the refusal before it still gives the reason. */
  public boolean forbidsWaiting() {
    return this == LAST_WORKER || this == OWN_KEY;
  }

  public Cause cause() {
    return cause;
  }

  /** Returns the reason, to follow the pool's name in a message. */
  public String reason() {
    return reason.get();
  }

  /** Returns when to try again, if it {@link #isShed}. */
  public Duration retryAfter() {
    return requireNonNull(retryAfter).get();
  }
}
