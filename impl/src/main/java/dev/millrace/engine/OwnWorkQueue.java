package dev.millrace.engine;

import dev.millrace.queue.DirectConsumer;
import dev.millrace.queue.DirectProducer;
import dev.millrace.queue.ProducerWaiters;
import dev.millrace.queue.WaitingQueue;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Millrace's own queue, from which a busy worker can take its next task without preparing to wait.
 */
final class OwnWorkQueue implements WorkQueue {
  private final WaitingQueue<Runnable> queue;

  OwnWorkQueue(WaitingQueue<Runnable> queue) {
    this.queue = queue;
  }

  @Override
  public boolean offer(Runnable task) {
    return queue.offer(task);
  }

  @Override
  public @Nullable Runnable pollIfCheap() {
    return queue.poll();
  }

  @Override
  public @Nullable Runnable poll(long nanos) {
    return queue.awaitItem(true, nanos);
  }

  @Override
  public @Nullable Runnable take() {
    return queue.awaitItem(false, 0);
  }

  @Override
  public boolean withdraw(Runnable task) {
    return queue.removeFirst(queued -> queued == task);
  }

  @Override
  public boolean removeIf(Scope scope, Predicate<Runnable> filter, Consumer<Runnable> afterEach) {
    return scope == Scope.HEAD
        ? queue.removeWhile(filter, afterEach)
        : queue.removeAll(filter, afterEach);
  }

  @Override
  public List<Runnable> drain() {
    return queue.takeAll();
  }

  @Override
  public boolean isEmpty() {
    return queue.isEmpty();
  }

  @Override
  public @Nullable DirectProducer directProducer() {
    return queue.directProducer();
  }

  @Override
  public @Nullable DirectConsumer workerStarted() {
    return queue.join();
  }

  @Override
  public void workerEnded() {
    queue.leave();
  }

  @Override
  public long accepted() {
    return queue.accepted();
  }

  @Override
  public List<Runnable> heads() {
    return queue.heads();
  }

  @Override
  public int size() {
    return queue.size();
  }

  @Override
  public int countAhead(Runnable task) {
    return queue.countAhead(task);
  }

  @Override
  public @Nullable Runnable pollLastBehind(Runnable task) {
    return queue.pollLastBehind(task);
  }

  @Override
  public Stream<Runnable> glance() {
    return queue.glance();
  }

  @Override
  public Stream<Runnable> glanceAtHeads() {
    return queue.glanceAtHeads();
  }

  @Override
  public int capacity() {
    return queue.capacity();
  }

  @Override
  public void setCapacity(int capacity) {
    queue.setCapacity(capacity);
  }

  @Override
  public ProducerWaiters submitters() {
    return queue.producers();
  }
}
