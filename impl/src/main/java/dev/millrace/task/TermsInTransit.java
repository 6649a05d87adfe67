package dev.millrace.task;

import org.jspecify.annotations.Nullable;

/**
 * Carries a task's terms across users' code that ends in the pool's {@code execute}, which has no
 * argument for them: an override of that method, or a rejection handler that submits again.
 */
public final class TermsInTransit {
  /** The terms for one task, or for whatever arrives in its place. */
  private record Parcel(Runnable task, Terms terms, boolean mayBeWrapped) {}

  @SuppressWarnings("ThreadLocalUsage") // Users' code may submit to another pool.
  private final ThreadLocal<@Nullable Parcel> parcels = new ThreadLocal<>();

  /** Only ever set, and only the thread that has set it must see that. */
  private boolean used;

  /** Whether an override has passed on a wrapper in place of a view's task. Only ever set. */
  private volatile boolean overrideWraps;

  TermsInTransit() {}

  /** Runs an override of {@code execute}. The terms go to whatever it passes on. */
  public void carryThroughOverride(Runnable task, Terms terms, Runnable override) {
    carry(task, terms, /* mayBeWrapped= */ true, override);
  }

  /**
   * Runs a user's code, which may submit the task among others. Those get no terms, unless an
   * override is known to hide which is which.
   */
  public void carry(Runnable task, Terms terms, Runnable code) {
    carry(task, terms, overrideWraps, code);
  }

  private void carry(Runnable task, Terms terms, boolean mayBeWrapped, Runnable code) {
    Parcel outer = used ? parcels.get() : null;
    if (outer == null && terms.isEmpty()) {
      code.run();
      return;
    }
    if (!used) {
      used = true;
    }
    parcels.set(new Parcel(task, terms, mayBeWrapped));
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
    if (parcel == null || (parcel.task != task && !parcel.mayBeWrapped)) {
      return Terms.NONE;
    }
    if (parcel.task != task && !overrideWraps) {
      overrideWraps = true;
    }
    return parcel.terms;
  }
}
