package dev.millrace.bench.run;

/** Runs an action if the JVM is told to exit before this is closed. */
public final class ExitHook implements AutoCloseable {
  private final Thread hook;

  /** Installs the action. */
  public ExitHook(Runnable action) {
    hook = new Thread(action);
    Runtime.getRuntime().addShutdownHook(hook);
  }

  @Override
  public void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException exiting) {
      // The hook is already running.
    }
  }
}
