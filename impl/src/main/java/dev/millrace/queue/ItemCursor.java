package dev.millrace.queue;

import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Visits items, and misses none that is present throughout. One thread uses it. */
interface ItemCursor<E> {
  /** Returns the next item, or null at the end. */
  @Nullable E advance();

  /**
   * Returns an action that removes the item just visited, and reports whether it was still there.
   */
  BooleanSupplier removerOf(E item);
}
