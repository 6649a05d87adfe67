package dev.millrace.engine.admission;

import dev.millrace.engine.bound.Bound;
import dev.millrace.engine.worker.RunFlags;
import dev.millrace.queue.ConsumerWaiters;
import dev.millrace.queue.DirectProducer;
import dev.millrace.queue.Tail;
import org.jspecify.annotations.Nullable;

/**
 * The short way into a pool that has the threads that come before its queue, and room in its queue.
 * It does what {@link AdmissionSteps#tryQueue} does, but holds the few objects that it needs
 * directly. That matters because, after each volatile read, compiled code follows every reference
 * again.
 */
public final class FlatPath {
  private final RunFlags flags;
  private final Tail tail;
  private final ConsumerWaiters<?> consumers;
  private final AdmissionSteps steps;

  /** Null if it counts nothing but what the queue does. */
  private final @Nullable Bound bound;

  FlatPath(RunFlags flags, DirectProducer queue, AdmissionSteps steps, @Nullable Bound bound) {
    this.bound = bound;
    this.flags = flags;
    this.tail = queue.tail();
    this.consumers = queue.consumers();
    this.steps = steps;
  }

  /**
   * Tries once to queue a task. After false it is not accepted, and {@link Admission#admit}
   * decides.
   */
  public boolean tryAdmit(Runnable task) {
    if (bound != null) {
      return tryAdmitCounted(task, bound);
    }
    RunFlags flags = this.flags;
    ConsumerWaiters<?> consumers = this.consumers;
    if (!flags.mayQueue || !tail.tryOffer(task)) {
      return false;
    }
    consumers.signal();
    return flags.mayQueue || steps.recheck(task);
  }

  private boolean tryAdmitCounted(Runnable job, Bound bound) {
    if (!flags.mayQueue || !bound.tryCount()) {
      return false;
    }
    boolean accepted = false;
    try {
      if (!bound.tryEnter(job).isAccepted()) {
        return false;
      }
      if (!tail.tryOffer(job)) {
        bound.leftQueue(job);
        return false;
      }
      consumers.signal();
      accepted = flags.mayQueue || steps.recheck(job);
      return accepted;
    } finally {
      if (!accepted) {
        bound.uncount();
      }
    }
  }
}
