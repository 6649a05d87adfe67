package dev.millrace.bench.contender;

/**
 * The kinds of pool. A case is for one of them, and only pools of that kind enter it. Run folders
 * hold these names, so none is ever changed.
 */
public final class Family {
  /** A fixed number of threads behind a queue. */
  public static final String GENERAL = "";

  /** Starts with a thread for each core, and may grow to the given number. */
  public static final String GROWING = "growing";

  private Family() {}
}
