package dev.millrace.task;

import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * How long one job may wait, and the way to take it out of the middle of the queue. It outlives the
 * job's wait in the pool's index of deadlines, so it lets go of the job when that leaves the queue.
 */
public final class Deadline {
  /** A job in the queue, and what removes it if it is still there. */
  public record Place(Job job, BooleanSupplier remover) {}

  private final long nanos;

  /** Its submitter sets this before it queues the job, and whoever takes the job clears it. */
  private volatile @Nullable Place place;

  Deadline(long nanos) {
    this.nanos = nanos;
  }

  /** Returns the longest wait, from the job's stamp. */
  public long nanos() {
    return nanos;
  }

  /** Returns null once the job has left the queue. */
  public @Nullable Place place() {
    return place;
  }

  public void setPlace(@Nullable Place place) {
    this.place = place;
  }
}
