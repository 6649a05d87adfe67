package dev.millrace.bench.run;

/** A fork gave no result. The message is fit to publish; the output may hold local paths. */
public final class ForkFailedException extends Exception {
  private static final long serialVersionUID = 1L;

  private final String output;

  ForkFailedException(String reason, String output) {
    super(reason);
    this.output = output;
  }

  /** Returns what JMH and the fork printed. */
  public String output() {
    return output;
  }
}
