package dev.millrace.policy;

/**
 * A {@code Runnable} or {@code Callable} that answers its own caller if it will never run. That
 * lets a pool with {@code expireAfter} drop it, where any other plain task would run late.
 *
 * <pre>{@code
 * record Reply(Socket client) implements Runnable, Droppable {
 *   public void run() { send(client, 200); }
 *   public void dropped(DropReason reason) { send(client, 503); }
 * }
 * }</pre>
 *
 * <p>The pool must be given the task itself, and not a wrapper around it. On a scheduler, only a
 * task that runs once is told.
 */
public interface Droppable {
  /**
   * Is called once, in place of the task, when a pool drops it. It runs outside the task's
   * decorators, on whichever thread drops the task, so it should be brief. What it throws goes to
   * that thread's uncaught-exception handler.
   *
   * <p>{@code shutdownNow} and {@code shutdownGracefully} call this and still list the task, so do
   * not run it from that list. It is not called if {@code execute} throws, if a decorator or a
   * rejection handler of your own keeps the task from running, or if you remove or cancel it.
   *
   * @param reason why it will not run
   */
  void dropped(DropReason reason);
}
