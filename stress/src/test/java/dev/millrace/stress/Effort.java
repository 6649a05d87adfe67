package dev.millrace.stress;

/** How hard the stress tests try: briefly, unless the build is run with {@code -Dstress.long}. */
public final class Effort {
  private Effort() {}

  /** Returns the first value for the short form, and the second for the long form. */
  public static <T> T of(T shortForm, T longForm) {
    return Boolean.getBoolean("stress.long") ? longForm : shortForm;
  }

  /** Returns how many schedules to try. {@code -Dstress.factor=N} multiplies the short form's. */
  public static int schedules(int shortForm, int longForm) {
    return of(shortForm * Integer.getInteger("stress.factor", 1), longForm);
  }
}
