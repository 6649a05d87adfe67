package dev.millrace.queue;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The lanes of a {@link KeyedStore}, whose lock guards them. A lane exists only while it has items.
 * One with an item that may run waits once for its turn, and goes to the back after it.
 *
 * <p>Only {@link #open} needs memory, so a full heap cannot cost a worker its item.
 */
final class Lanes<E> {
  /** A hash map never shrinks, so one that has held more keys than this is replaced in the end. */
  private static final int FEW_KEYS = 8_192;

  private static final int SHRINK_FACTOR = 16;

  private final int mostRunning;
  private final Lane<E> unkeyed = new Lane<>(null, Integer.MAX_VALUE);
  private Map<Key, Lane<E>> byKey = new HashMap<>();
  private int mostKeys;
  private @Nullable Lane<E> firstInTurn;
  private @Nullable Lane<E> lastInTurn;
  int awaitingTurn;

  // The sums of the lanes' counts.
  int unfinished;
  int runnable;
  int load;

  Lanes(int mostRunning) {
    this.mostRunning = mostRunning;
  }

  int keys() {
    return byKey.size();
  }

  /** Returns the lane of a key, if it has one. This calls the key's {@code equals}. */
  @Nullable Lane<E> find(@Nullable Key key) {
    if (key == null) {
      return unkeyed;
    }
    return key.lane != null && key.lane.key != null ? of(key) : byKey.get(key);
  }

  /** Returns the lane of an item that waits or runs. */
  @SuppressWarnings("unchecked") // A key belongs to one store.
  Lane<E> of(@Nullable Key key) {
    return key == null ? unkeyed : (Lane<E>) requireNonNull(key.lane);
  }

  /** Returns the lane for a new item: the one that {@link #find} gave, or else a new one. */
  Lane<E> open(@Nullable Key key, @Nullable Lane<E> found) {
    Lane<E> lane = found;
    if (lane == null) {
      lane = new Lane<>(key, mostRunning);
      byKey.put(requireNonNull(key), lane);
      mostKeys = Math.max(mostKeys, byKey.size());
    }
    if (key != null && key.lane != lane) {
      key.lane = lane;
    }
    return lane;
  }

  /** Comes before each change to a lane's counts. */
  void beginChange(Lane<E> lane) {
    unfinished -= lane.unfinished();
    runnable -= lane.runnable();
    load -= lane.load();
  }

  /** Comes after it. */
  void endChange(Lane<E> lane) {
    unfinished += lane.unfinished();
    runnable += lane.runnable();
    load += lane.load();
    if (lane.runnable() == 0) {
      leaveTurn(lane);
    } else if (!lane.awaitsTurn) {
      awaitTurn(lane);
    }
    if (lane.waiting == 0 && lane.running == 0 && lane != unkeyed) {
      close(lane);
    }
  }

  /** Returns the lane whose turn it is. The caller must take its first item. */
  @Nullable Lane<E> takeTurn() {
    Lane<E> lane = firstInTurn;
    if (lane != null) {
      leaveTurn(lane);
    }
    return lane;
  }

  /** Counts the items of a lane that are sure to be among the next so many to be taken. */
  int surelyTaken(Lane<E> lane, int takes) {
    if (lane.runnable() == 0) {
      return 0;
    }
    int afterAllOthers = takes - (runnable - lane.runnable());
    int turns = takes / awaitingTurn + (isAmongFirst(lane, takes % awaitingTurn) ? 1 : 0);
    return Math.min(lane.runnable(), Math.max(afterAllOthers, turns));
  }

  private boolean isAmongFirst(Lane<E> lane, int count) {
    Lane<E> next = firstInTurn;
    for (int turn = 0; turn < count && next != null; turn++, next = next.nextInTurn) {
      if (next == lane) {
        return true;
      }
    }
    return false;
  }

  private void awaitTurn(Lane<E> lane) {
    if (lastInTurn == null) {
      firstInTurn = lane;
    } else {
      lastInTurn.nextInTurn = lane;
      lane.previousInTurn = lastInTurn;
    }
    lastInTurn = lane;
    lane.awaitsTurn = true;
    awaitingTurn++;
  }

  private void leaveTurn(Lane<E> lane) {
    if (!lane.awaitsTurn) {
      return;
    }
    if (lane.previousInTurn == null) {
      firstInTurn = lane.nextInTurn;
    } else {
      lane.previousInTurn.nextInTurn = lane.nextInTurn;
    }
    if (lane.nextInTurn == null) {
      lastInTurn = lane.previousInTurn;
    } else {
      lane.nextInTurn.previousInTurn = lane.previousInTurn;
    }
    lane.nextInTurn = null;
    lane.previousInTurn = null;
    lane.awaitsTurn = false;
    awaitingTurn--;
  }

  private void close(Lane<E> lane) {
    lane.lastWorker = null;
    try {
      byKey.remove(lane.key);
      lane.key = null;
      if (mostKeys > FEW_KEYS && byKey.size() < mostKeys / SHRINK_FACTOR) {
        mostKeys = byKey.size();
        byKey = new HashMap<>(byKey);
      }
    } catch (Throwable failure) {
      // The heap is full, or two keys have one hash and an equals that throws. The map is intact.
    }
  }
}
