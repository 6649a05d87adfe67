package dev.millrace.bench.report.content;

/** The baseline that the user asked for is not in the inputs, or could be several things. */
public final class UnknownBaselineException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  UnknownBaselineException(String message) {
    super(message);
  }
}
