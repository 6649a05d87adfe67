package dev.millrace.tune;

/**
 * Whether a user's current pool is right.
 *
 * @param verdict for scripts
 * @param message for people, with the reason
 */
record Assessment(Verdict verdict, String message) {
  enum Verdict {
    RIGHT,
    MISSES_GOAL,
    NO_HEADROOM,
    TOO_MANY_THREADS,
    QUEUE_TOO_LONG,
    UNKNOWN
  }
}
