package dev.millrace.adapt;

/**
 * Chooses the direction and the size of each trial. A step that pays is followed by another in the
 * same direction, and a larger one if it paid well. A step that fails is followed by one in the
 * other direction, and its own direction gets a smaller factor.
 */
final class StepPlanner {
  private static final double SMALLEST_FACTOR = 1.2;
  private static final double SMALL_FACTOR = 1.6;
  private static final double LARGEST_FACTOR_UP = 2;
  private static final double LARGEST_FACTOR_DOWN = 3;

  private boolean up = true;
  private double factorUp = LARGEST_FACTOR_UP;
  private double factorDown = LARGEST_FACTOR_DOWN;

  /** Whether the next step is large, so that a rough measurement can judge it. */
  boolean isLarge() {
    return (up ? factorUp : factorDown) >= LARGEST_FACTOR_UP;
  }

  /** Returns the size to try next, or the present one if there is none. */
  int nextSize(SizeSample now, boolean coresAreBusy) {
    boolean mayGrow = now.size() < now.max() && !coresAreBusy;
    up = mayGrow && (up || now.shrunk(factorDown, now.hung()) == now.size());
    long size =
        up
            ? Math.max(now.size() + 1L, Math.round(now.size() * factorUp))
            : now.shrunk(factorDown, now.hung());
    return (int) Math.max(now.min(), Math.min(now.max(), size));
  }

  void paidWell() {
    if (up) {
      factorUp = Math.min(factorUp * factorUp, LARGEST_FACTOR_UP);
    } else {
      factorDown = Math.min(factorDown * factorDown, LARGEST_FACTOR_DOWN);
    }
  }

  /**
   * Turns round, and returns whether the failed step was a small one, so that the search is over.
   *
   * @param narrowly whether the loss may have been noise. A small step down is then followed by a
   *     larger one, which noise cannot hide
   */
  boolean failed(boolean narrowly) {
    double factor = up ? factorUp : factorDown;
    boolean widens = !up && narrowly && factor < SMALL_FACTOR;
    double next = widens ? factor * factor : Math.max(SMALLEST_FACTOR, Math.sqrt(factor));
    if (up) {
      factorUp = next;
    } else {
      factorDown = next;
    }
    up = !up;
    return next >= factor;
  }
}
