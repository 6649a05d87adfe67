package dev.millrace.task;

/** A task's body, beside the Java agent's wrapper that runs it in its submitter's context. */
record Carried(Runnable body, Runnable wrapper) implements Runnable {
  /** Returns just the body if the agents made no wrapper of what they were shown. */
  static Runnable of(Runnable body, Runnable shown, Runnable handedBack) {
    return handedBack == shown ? body : new Carried(body, handedBack);
  }

  static Runnable bodyOf(Runnable task) {
    return task instanceof Carried carried ? carried.body : task;
  }

  @Override
  public void run() {
    wrapper.run();
  }
}
