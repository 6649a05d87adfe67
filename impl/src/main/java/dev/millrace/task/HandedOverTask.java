package dev.millrace.task;

/**
 * A task on its way to another executor, when its future is out of sight behind a decorator or a
 * wrapper. If one of our pools drops it there, that future can still be cancelled.
 */
public record HandedOverTask(Runnable decorated, Runnable cancel) implements Runnable {
  @Override
  public void run() {
    decorated.run();
  }
}
