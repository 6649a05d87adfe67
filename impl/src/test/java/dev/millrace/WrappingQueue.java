package dev.millrace;

import java.util.concurrent.LinkedBlockingQueue;

/** A user's queue that puts each task in an envelope, and knows how to find it again. */
@SuppressWarnings("serial")
final class WrappingQueue extends LinkedBlockingQueue<Runnable> {
  Runnable beforeOffer = () -> {};

  private record Job(Runnable task) implements Runnable {
    @Override
    public void run() {
      task.run();
    }
  }

  @Override
  public boolean offer(Runnable task) {
    beforeOffer.run();
    return super.offer(new Job(task));
  }

  @Override
  public boolean remove(Object task) {
    return task instanceof Runnable runnable && super.remove(new Job(runnable));
  }
}
