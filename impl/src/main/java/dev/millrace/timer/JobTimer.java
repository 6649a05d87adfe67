package dev.millrace.timer;

import dev.millrace.policy.DropReason;
import dev.millrace.policy.Droppable;
import dev.millrace.task.Job;
import dev.millrace.task.JobHolder;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A timer whose task has a caller of its own: a future, as that of {@code invokeAll}, or a {@link
 * Droppable}. Its body and its end race for the job, so that is either run or answered.
 */
final class JobTimer<V extends @Nullable Object> extends ScheduledTask<V> implements JobHolder {
  private final Claim claim;

  /** Written before the cancel, if it is the scheduler that cancels. */
  private volatile @Nullable DropReason reason;

  /** Holds the job until the body or the timer's end takes it. */
  static final class Claim {
    private final AtomicReference<@Nullable Job> unstarted;

    /** Only the body writes it. A decorator may run that again. */
    private volatile boolean started;

    Claim(Job job) {
      this.unstarted = new AtomicReference<>(job);
    }

    /** The body calls this, and goes on only after true. */
    boolean tryStart() {
      if (unstarted.getAndSet(null) != null) {
        started = true;
      }
      return started;
    }
  }

  JobTimer(Callable<V> body, Claim claim, TimerOwner owner, long delayNanos) {
    super(body, owner, delayNanos);
    this.claim = claim;
  }

  @Override
  public @Nullable Job job() {
    return claim.unstarted.get();
  }

  @Override
  public void drop(DropReason why) {
    reason = why;
    cancel(false);
  }

  @Override
  protected void done() {
    Job left = claim.unstarted.getAndSet(null);
    DropReason why = reason;
    if (left != null && why != null) {
      left.drop(why);
    } else if (left != null) {
      left.cancel();
    }
  }
}
