package dev.millrace.task;

/**
 * A task that is handed to another executor while a decorator or a wrapper hides its future. If
 * that executor is a Millrace pool and drops the task, it can still cancel the future.
 */
public record HandedOverTask(Runnable decorated, Runnable cancel) implements Runnable {
  @Override
  public void run() {
    decorated.run();
  }
}
