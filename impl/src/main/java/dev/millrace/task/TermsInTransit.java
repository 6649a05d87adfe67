package dev.millrace.task;

import org.jspecify.annotations.Nullable;

/**
 * Carries a task's terms across users' code that ends in the pool's {@code execute}, which has no
 * argument for them: an override of that method, or a rejection handler that submits again.
 */
public final class TermsInTransit {
  /** The terms for one task. */
  private record Parcel(Runnable task, Terms terms) {}

  @SuppressWarnings("ThreadLocalUsage") // Users' code may submit to another pool.
  private final ThreadLocal<@Nullable Parcel> parcels = new ThreadLocal<>();

  /** Only ever set, and only the thread that has set it must see that. */
  private boolean used;

  TermsInTransit() {}

  /** Runs a user's code, which may submit the task. */
  public void carry(Runnable task, Terms terms, Runnable code) {
    Parcel outer = used ? parcels.get() : null;
    if (outer == null && terms.isEmpty()) {
      code.run();
      return;
    }
    if (!used) {
      used = true;
    }
    parcels.set(new Parcel(task, terms));
    try {
      code.run();
    } finally {
      parcels.set(outer);
    }
  }

  /** Whether any terms were ever carried. If not, {@link #of} has none. */
  public boolean isUsed() {
    return used;
  }

  /**
   * Returns the terms of a task that has reached {@code execute}.
   *
   * @param mayBeWrapped whether it came through an override. The terms then go to whatever arrives
   */
  public Terms of(Runnable task, boolean mayBeWrapped) {
    Parcel parcel = parcels.get();
    return parcel != null && (mayBeWrapped || parcel.task == task) ? parcel.terms : Terms.NONE;
  }
}
