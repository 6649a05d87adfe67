package dev.millrace.adapt;

/**
 * A moving average of how long tasks run. It follows the last few tasks, so that it keeps up when
 * they slow down or recover. Two things would mislead such an average, and both show as a
 * <i>jump</i>: a run far above it.
 *
 * <ul>
 *   <li>A hang is one wave of jumps. It is left out: while it lasts the tasks' ages show it, and
 *       once it is over it says nothing about the next task.
 *   <li>A mix of quick and slow tasks has jumps again and again. Then a longer average is the
 *       floor, since the last few tasks may all have been quick.
 * </ul>
 *
 * <p>One thread at a time may use it.
 */
final class RunTimeAverage {
  private static final int SHORT_SPAN = 8;
  private static final int LONG_SPAN = 64;
  private static final int JUMP_FACTOR = 6;

  /** A jump is forgotten after so many tasks without another. */
  private static final int JUMP_MEMORY = 128;

  /** After so many runs in a row that are far below the average, it falls quickly. */
  private static final int RECOVERY_STREAK = 4;

  /** It is 0 until a run has been counted. */
  private long recent;

  /** The average of a mix, and the runs in it. That count is 0 unless jumps recur. */
  private long mixed;

  private int mixedRuns;
  private int runsSinceJump = JUMP_MEMORY;
  private long firstJumpEndedAt;
  private int shortStreak;

  long nanos() {
    return mixedRuns == 0 ? recent : Math.max(recent, mixed);
  }

  /**
   * Adds a run that ended at {@code end}.
   *
   * @param longestWait a run that is shorter than this is no hang
   */
  void add(long run, long end, long longestWait) {
    if (run / JUMP_FACTOR <= nanos() || (recent == 0 && run <= longestWait)) {
      noteOrdinaryRun();
    } else if (!jumpRecurs(end - run, end) && run > longestWait) {
      return;
    }
    long old = recent;
    shortStreak = run < old / JUMP_FACTOR ? Math.min(shortStreak + 1, RECOVERY_STREAK) : 0;
    recent = old == 0 ? run : old + (run - old) / (shortStreak == RECOVERY_STREAK ? 2 : SHORT_SPAN);
    int runs = mixedRuns;
    if (runs > 0) {
      mixed += (run - mixed) / runs;
      mixedRuns = Math.min(runs + 1, LONG_SPAN);
    }
  }

  private void noteOrdinaryRun() {
    if (runsSinceJump < JUMP_MEMORY) {
      runsSinceJump++;
    } else if (mixedRuns > 0) {
      mixedRuns = 0;
    }
  }

  /** Runs that began before the first jump ended belong to the same wave. */
  private boolean jumpRecurs(long start, long end) {
    if (runsSinceJump >= JUMP_MEMORY) {
      firstJumpEndedAt = end;
    }
    runsSinceJump = 0;
    boolean recurs = start - firstJumpEndedAt >= 0;
    if (recurs && mixedRuns == 0) {
      mixed = recent;
      mixedRuns = SHORT_SPAN;
    }
    return recurs;
  }
}
