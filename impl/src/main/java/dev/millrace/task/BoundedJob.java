package dev.millrace.task;

import dev.millrace.queue.Key;
import org.jspecify.annotations.Nullable;

/** The job of a task that has a key, a deadline or a weight. */
public final class BoundedJob extends DetailedJob {
  final @Nullable Key key;
  final @Nullable Deadline deadline;
  private final long weight;

  /** Its submitter writes this before it queues the job, which publishes it. */
  private boolean weightCounts;

  /** Makes a job that is like another, but for these. */
  public BoundedJob(DetailedJob job, Terms terms, long weight) {
    super(job);
    this.key = terms.key();
    this.deadline =
        terms.withinNanos() == Terms.NO_DEADLINE ? null : new Deadline(terms.withinNanos());
    this.weight = weight;
  }

  public long weight() {
    return weight;
  }

  /** Whether its weight was added to the queue's. It is not if a worker was free for it. */
  public boolean weightCounts() {
    return weightCounts;
  }

  public void setWeightCounts(boolean counts) {
    weightCounts = counts;
  }
}
