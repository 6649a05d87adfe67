package dev.millrace.engine.admission;

import dev.millrace.engine.bound.Bound;
import dev.millrace.engine.bound.LoadBound;
import dev.millrace.engine.bound.QueueLimit;
import dev.millrace.engine.worker.RunFlags;
import dev.millrace.queue.ConsumerWaiters;
import dev.millrace.queue.DirectProducer;
import dev.millrace.queue.Tail;
import dev.millrace.task.Job;
import org.jspecify.annotations.Nullable;

/**
 * The short way into a pool that has the threads that come before its queue, and room in its queue.
 * It does what {@link AdmissionSteps#tryQueue} does, but holds the few objects that it needs
 * directly. That matters because, after each volatile read, compiled code follows every reference
 * again.
 *
 * <p>It serves every pool over a first-in, first-out {@code MillraceQueue} with no weights. Each
 * value that it relies on is either exact, or errs towards the ordinary path: see {@link RunFlags},
 * {@link Tail} and {@link QueueLimit#surelyAdmits}. Its second read of {@code mayQueue} takes the
 * place of the second reads of the phase and the slots. If the flag is false by then, the submitter
 * makes those reads itself. {@code FlatPathModelTest} and {@code EngineModelTest} race each value
 * against what outdates it.
 */
public final class FlatPath {
  private final RunFlags flags;
  private final Tail tail;
  private final ConsumerWaiters<?> consumers;
  private final AdmissionSteps steps;

  // Each is null unless the pool has one.
  private final @Nullable LoadBound load;
  private final @Nullable QueueLimit limit;

  FlatPath(RunFlags flags, DirectProducer queue, AdmissionSteps steps, Bound bound) {
    this.load = bound instanceof LoadBound counting ? counting : null;
    this.limit = bound.limits().isEmpty() ? null : bound.limits().get(0);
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
    if (limit != null && !limit.surelyAdmits((Job) task, tail.hintedIndex())) {
      return false;
    }
    return load == null ? tryQueue(task) : tryCountAndQueue(task, load);
  }

  private boolean tryCountAndQueue(Runnable task, LoadBound load) {
    if (!flags.mayQueue || !load.tryCount()) {
      return false;
    }
    boolean accepted = false;
    try {
      accepted = tail.tryOffer(task) && (flags.mayQueue || steps.recheck(task));
    } finally {
      if (!accepted) {
        load.uncount();
      }
    }
    if (accepted) {
      consumers.signal(); // Last, since the task stays queued if this throws.
    }
    return accepted;
  }

  /** Does the same in a pool whose bound does not {@linkplain Bound#needsJobs need jobs}. */
  public boolean tryQueue(Runnable task) {
    RunFlags flags = this.flags;
    ConsumerWaiters<?> consumers = this.consumers;
    if (!flags.mayQueue || !tail.tryOffer(task)) {
      return false;
    }
    consumers.signal();
    return flags.mayQueue || steps.recheck(task);
  }
}
