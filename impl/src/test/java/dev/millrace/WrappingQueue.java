package dev.millrace;

import java.util.concurrent.LinkedBlockingQueue;

/** A user's queue that puts each task in an envelope, and knows how to find it again. */
@SuppressWarnings("serial")
final class WrappingQueue extends LinkedBlockingQueue<Runnable> {
  Runnable beforeOffer = () -> {};

  private record QueuedTask(Runnable task) implements Runnable {
    @Override
    public void run() {
      task.run();
    }
  }

  @Override
  public boolean offer(Runnable task) {
    beforeOffer.run();
    return super.offer(new QueuedTask(task));
  }

  @Override
  public boolean remove(Object task) {
    return task instanceof Runnable runnable && super.remove(new QueuedTask(runnable));
  }
}
