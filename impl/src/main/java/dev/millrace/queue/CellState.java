package dev.millrace.queue;

import org.jspecify.annotations.Nullable;

/**
 * What a cell holds when it is neither empty ({@code null}) nor an item.
 *
 * <pre>
 *   empty ──► item ──► TAKEN
 *     │        │ ▲       ▲
 *     │        │ └► CLAIMED
 *     ▼        │
 *   HOLE ◄─────┘
 * </pre>
 *
 * A cell that is {@code TAKEN} or a {@code HOLE} is <i>dead</i>, and never changes again.
 */
enum CellState {
  /** The item left through the head. */
  TAKEN,
  /** The item was removed in place, or a shrink sealed the cell while it was empty. */
  HOLE,
  /** A drain is handing the item to its target, and will put it back if the target throws. */
  CLAIMED;

  static boolean isDead(@Nullable Object cell) {
    return cell == TAKEN || cell == HOLE;
  }
}
