package dev.millrace.engine;

import dev.millrace.queue.WaitingQueue;

/** A backlog that no task may pass on its way to a new thread, so one worker keeps strict order. */
public final class SerialWorkQueue extends OwnWorkQueue {
  /** Uses this queue. */
  public SerialWorkQueue(WaitingQueue<Runnable> queue) {
    super(queue);
  }

  @Override
  public boolean queuesEveryTask() {
    return true;
  }
}
