package dev.millrace;

import static java.util.concurrent.TimeUnit.HOURS;

import java.util.concurrent.Delayed;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** What a {@code decorateTask} might return: a task with an order and a delay of its own. */
record ReorderedTimer<V>(RunnableScheduledFuture<V> task, int rank, long extraHours)
    implements RunnableScheduledFuture<V> {
  @Override
  public int compareTo(Delayed other) {
    return Integer.compare(rank, ((ReorderedTimer<?>) other).rank);
  }

  @Override
  public long getDelay(TimeUnit unit) {
    return task.getDelay(unit) + unit.convert(extraHours, HOURS);
  }

  @Override
  public boolean isPeriodic() {
    return task.isPeriodic();
  }

  @Override
  public void run() {
    task.run();
  }

  @Override
  public boolean cancel(boolean mayInterrupt) {
    return task.cancel(mayInterrupt);
  }

  @Override
  public boolean isCancelled() {
    return task.isCancelled();
  }

  @Override
  public boolean isDone() {
    return task.isDone();
  }

  @Override
  public V get() throws InterruptedException, ExecutionException {
    return task.get();
  }

  @Override
  public V get(long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    return task.get(timeout, unit);
  }
}
