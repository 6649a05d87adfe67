package dev.millrace.tune;

/**
 * Whether a user's current pool is right.
 *
 * @param verdict for scripts
 * @param message for people, with the reason
 */
record Assessment(Verdict verdict, String message) {
  enum Verdict {
    /** It meets the goal with headroom, and nothing below applies. */
    RIGHT,
    /** It misses the goal at the stated rate. */
    MISSES_GOAL,
    /** It meets the goal at the stated rate, and misses it with headroom. */
    NO_HEADROOM,
    /**
     * It meets the goal, but its core is over twice the recommended threads, or it can have more
     * than the thread limit allows or than the limit downstream can use.
     */
    TOO_MANY_THREADS,
    /**
     * It meets the goal, but its queue holds over twice what its threads clear in time, so an
     * overload would make every task late.
     */
    QUEUE_TOO_LONG,
    /** A trial was void, or could not run. */
    UNKNOWN
  }
}
