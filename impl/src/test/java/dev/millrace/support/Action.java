package dev.millrace.support;

/** A step of a test, which may throw anything. */
@FunctionalInterface
public interface Action {
  /** Takes the step. */
  void run() throws Exception;

  /** Takes the step where no checked exception is allowed; one that occurs fails the test. */
  default void runUnchecked() {
    try {
      run();
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new AssertionError(e);
    }
  }
}
