package dev.millrace.engine.admission;

import dev.millrace.engine.worker.RunFlags;
import dev.millrace.queue.ConsumerWaiters;
import dev.millrace.queue.DirectProducer;
import dev.millrace.queue.Tail;

/**
 * The short way into a pool that has its core threads and room in its queue. It does what {@link
 * AdmissionSteps#tryQueue} does, but holds the few objects that it needs directly. That matters
 * because, after each volatile read, compiled code follows every reference again.
 */
public final class FlatPath {
  private final RunFlags flags;
  private final Tail tail;
  private final ConsumerWaiters<?> consumers;
  private final AdmissionSteps steps;

  FlatPath(RunFlags flags, DirectProducer queue, AdmissionSteps steps) {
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
    RunFlags flags = this.flags;
    ConsumerWaiters<?> consumers = this.consumers;
    if (!flags.mayQueue || !tail.tryOffer(task)) {
      return false;
    }
    consumers.signal();
    return flags.mayQueue || steps.recheck(task);
  }
}
