package dev.millrace.engine.bound;

import java.time.Duration;
import java.util.function.Supplier;

/** What admission says to a task: it is accepted, or it is refused for a reason. */
public class Answer {
  public static final Answer ACCEPTED = new Answer("");

  /** The pool has no place left, and a submitter that waits will be woken when it has one. */
  public static final Answer FULL =
      new Answer("its queue is full, and it can start no more threads");

  public static final Answer SHUT_DOWN = new Answer("it has shut down");

  /** The submitter is a worker, and all the others are waiting too, so nobody could make room. */
  public static final Answer LAST_WORKER =
      new Answer("its last free worker cannot wait, since no thread would be left to make room");

  private final String reason;

  private Answer(String reason) {
    this.reason = reason;
  }

  /** Returns a refusal, whose reason is put into words only if somebody asks. */
  public static Answer refused(Supplier<String> reason) {
    return new Answer("") {
      @Override
      public String reason() {
        return reason.get();
      }
    };
  }

  /** Returns a refusal by {@code shedLoad}. */
  public static Answer shed(Supplier<String> reason, Supplier<Duration> retryAfter) {
    return new Shed(reason, retryAfter);
  }

  /** A refusal by {@code shedLoad}, which can say when to try again. */
  public static final class Shed extends Answer {
    private final Supplier<String> why;
    private final Supplier<Duration> retryAfter;

    private Shed(Supplier<String> why, Supplier<Duration> retryAfter) {
      super("");
      this.why = why;
      this.retryAfter = retryAfter;
    }

    @Override
    public String reason() {
      return why.get();
    }

    public Duration retryAfter() {
      return retryAfter.get();
    }
  }

  public final boolean isAccepted() {
    return this == ACCEPTED;
  }

  /** Returns the reason, to follow the pool's name in a message. */
  public String reason() {
    return reason;
  }
}
