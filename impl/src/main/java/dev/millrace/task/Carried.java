package dev.millrace.task;

/** A task's body, beside the Java agent's wrapper that runs it in its submitter's context. */
record Carried(Runnable body, Runnable wrapper) implements Runnable {
  static Runnable bodyOf(Runnable task) {
    return task instanceof Carried carried ? carried.body : task;
  }

  @Override
  public void run() {
    wrapper.run();
  }
}
