package dev.millrace.support;

/** Marks a failure that a test causes on purpose. */
public interface Planted {
  /** What a faulty task, hook or collection throws. */
  final class Fault extends RuntimeException implements Planted {
    private static final long serialVersionUID = 1;

    /** Throws this fault. */
    @SuppressWarnings("DoNotCallSuggester") // Throwing is what callers ask for.
    public void raise() {
      throw this;
    }
  }

  /** What a faulty thread factory throws without declaring it. */
  final class Checked extends Exception implements Planted {
    private static final long serialVersionUID = 1;
  }

  /** What the JVM throws when the system has no more threads to give. */
  final class NoMoreThreads extends OutOfMemoryError implements Planted {
    private static final long serialVersionUID = 1;
  }
}
