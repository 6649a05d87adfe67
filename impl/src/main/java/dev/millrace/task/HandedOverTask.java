package dev.millrace.task;

/**
 * A task that is handed to another executor while a decorator or a wrapper hides its future. If
 * that executor is a Millrace pool and drops the task, it can still cancel the future.
 *
 * @param cancellable whether {@code cancel} releases whoever waits for the task
 */
public record HandedOverTask(Runnable decorated, Runnable cancel, boolean cancellable)
    implements Runnable {
  @Override
  public void run() {
    decorated.run();
  }
}
