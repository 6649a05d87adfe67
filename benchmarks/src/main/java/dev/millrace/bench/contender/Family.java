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

  /** What a factory gives for a fixed number of threads. */
  public static final String FIXED = "fixed";

  /** One thread, and strict order. */
  public static final String SINGLE = "single";

  /** No queue, and a thread for each task that finds none idle. */
  public static final String CACHED = "cached";

  /** A queue by priority. */
  public static final String PRIORITY = "priority";

  /** A queue for each worker. */
  public static final String STEALING = "stealing";

  /** A {@link KeyedExecutor}. */
  public static final String KEYED = "keyed";

  /** A virtual thread for each task, of which the given number run at once. */
  public static final String VIRTUAL = "virtual";

  /** A {@link TimerService}. */
  public static final String TIMER = "timer";

  /** A fixed pool that times its tasks. */
  public static final String MONITORED = "monitored";

  /** A pool that carries a context, and bounds or times its tasks. */
  public static final String EQUIPPED = "equipped";

  /** A fixed pool whose callers have a deadline. It is started with a {@link DeadlineSpec}. */
  public static final String DEADLINE = "deadline";

  /** A pool that may have up to the given number of threads, for work that changes. */
  public static final String SIZING = "sizing";

  /**
   * Threads that run no task. No case belongs to this family: its contenders run only where a case
   * names them.
   */
  public static final String BARE = "bare";

  private Family() {}

  /** Returns whether a family's cases score what callers see, phase by phase. */
  public static boolean isService(String family) {
    return family.equals(DEADLINE) || family.equals(SIZING);
  }
}
