package dev.millrace.stress.differential;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;

/** A task that remembers all that has happened to it. */
final class RecordingTask implements Runnable {
  enum Ending {
    RETURN,
    THROW,
    SELF_INTERRUPT
  }

  final int id;
  final Gate gate = new Gate();
  private final Ending ending;
  private final Thread submitter = Thread.currentThread();
  private final List<String> events = new CopyOnWriteArrayList<>();

  /** Set by the submitter, if the task was submitted and not just executed. */
  Future<?> future;

  RecordingTask(int id, boolean gated, Ending ending) {
    this.id = id;
    this.ending = ending;
    if (!gated) {
      gate.open();
    }
  }

  @Override
  public void run() {
    if (Thread.currentThread().equals(submitter)) {
      note("ran in the caller"); // It must not wait here: the caller is who opens the gates.
      return;
    }
    note("started");
    gate.pass();
    note("ended");
    switch (ending) {
      case RETURN -> {}
      case THROW -> throw new ArithmeticException("planted");
      case SELF_INTERRUPT -> Thread.currentThread().interrupt();
    }
  }

  /** The object that the pool was given. */
  Runnable asQueued() {
    return future == null ? this : (Runnable) future;
  }

  void note(String event) {
    events.add(event);
  }

  String fate() {
    String result = future == null ? "" : " future: " + Outcome.of(() -> future.get(0, SECONDS));
    return this + " " + events + (gate.sawInterrupt() ? " interrupted" : "") + result;
  }

  @Override
  public String toString() {
    return "task" + id;
  }
}
