package dev.millrace.support;

import dev.millrace.policy.DropReason;
import dev.millrace.policy.Droppable;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;

/** A task that asks to be told of a drop, and records whatever happens to it. */
public class Letter implements Runnable, Droppable {
  /** "ran", or a reason, for each time. */
  public final List<Object> fates = new CopyOnWriteArrayList<>();

  private final Runnable whenDropped;

  public Letter() {
    this(() -> {});
  }

  public Letter(Runnable whenDropped) {
    this.whenDropped = whenDropped;
  }

  @Override
  public void run() {
    fates.add("ran");
  }

  @Override
  public void dropped(DropReason reason) {
    fates.add(reason);
    whenDropped.run();
  }

  /** Returns its fates, once it has one. */
  public List<Object> awaitFate() {
    Await.until("the letter has a fate", () -> !fates.isEmpty());
    return fates;
  }

  /** Returns the same task as a callable. */
  public Callable<String> asCallable() {
    class Call implements Callable<String>, Droppable {
      @Override
      public String call() {
        Letter.this.run();
        return "sent";
      }

      @Override
      public void dropped(DropReason reason) {
        Letter.this.dropped(reason);
      }
    }
    return new Call();
  }
}
