package dev.millrace.task;

import org.jspecify.annotations.Nullable;

/**
 * Carries a task's terms across users' code that ends in the pool's {@code execute}, which has no
 * argument for them: an override of that method, or a rejection handler that submits again.
 */
public final class TermsInTransit {
  /** The terms for one task, or for whatever comes if that is null. */
  private record Parcel(@Nullable Runnable task, Terms terms) {}

  @SuppressWarnings("ThreadLocalUsage") // Users' code may submit to another pool.
  private final ThreadLocal<@Nullable Parcel> parcels = new ThreadLocal<>();

  /** Only ever set, and only the thread that has set it must see that. */
  private boolean used;

  /** Runs a user's code. If {@code task} is null, that code may wrap the task. */
  public void carry(@Nullable Runnable task, Terms terms, Runnable code) {
    Parcel outer = used ? parcels.get() : null;
    if (outer == null && terms.isEmpty()) {
      code.run();
      return;
    }
    used = true;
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

  /** Returns the terms of a task that has reached {@code execute}. */
  public Terms of(Runnable task) {
    Parcel parcel = parcels.get();
    return parcel != null && (parcel.task == null || parcel.task == task)
        ? parcel.terms
        : Terms.NONE;
  }
}
