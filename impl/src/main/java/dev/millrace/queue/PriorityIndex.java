package dev.millrace.queue;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * The levels of a {@link PriorityStore} that have items, in an AVL tree that counts those items.
 * The store's lock guards it. Nothing here allocates, and no method goes deeper than the tree.
 *
 * <p>A level counts only its lower subtree. The highest level is in nobody's lower subtree, so
 * taking the most urgent item changes one count.
 */
final class PriorityIndex<E> {
  private @Nullable PriorityLevel<E> root;

  @Nullable PriorityLevel<E> find(int priority) {
    PriorityLevel<E> level = root;
    while (level != null && level.priority != priority) {
      level = priority < level.priority ? level.lower : level.higher;
    }
    return level;
  }

  /** Returns the lowest level above a priority. */
  @Nullable PriorityLevel<E> above(int priority) {
    PriorityLevel<E> nearest = null;
    PriorityLevel<E> level = root;
    while (level != null) {
      if (priority < level.priority) {
        nearest = level;
        level = level.lower;
      } else {
        level = level.higher;
      }
    }
    return nearest;
  }

  int countItemsBelow(int priority) {
    int below = 0;
    PriorityLevel<E> level = root;
    while (level != null) {
      if (level.priority < priority) {
        below += level.itemsLower + level.size;
        level = level.higher;
      } else {
        level = level.lower;
      }
    }
    return below;
  }

  /** Counts one more item. A level enters with its first, and no other may have its priority. */
  void addItem(PriorityLevel<E> level) {
    if (level.size == 0) {
      root = insert(root, level);
    }
    addToAncestors(level, 1);
    level.size++;
  }

  /** Counts one item less. A level leaves with its last, and may enter again. */
  void removeItem(PriorityLevel<E> level, boolean isHighest) {
    if (!isHighest) {
      addToAncestors(level, -1);
    }
    level.size--;
    if (level.size == 0) {
      root = remove(requireNonNull(root), level);
      level.reset();
    }
  }

  void clear() {
    root = null;
  }

  int height() {
    return heightOf(root);
  }

  private void addToAncestors(PriorityLevel<E> level, int items) {
    PriorityLevel<E> ancestor = root;
    while (ancestor != level) {
      if (level.priority < requireNonNull(ancestor).priority) {
        ancestor.itemsLower += items;
        ancestor = ancestor.lower;
      } else {
        ancestor = ancestor.higher;
      }
    }
  }

  // Each of the next methods changes a subtree, and returns its new top.

  private PriorityLevel<E> insert(@Nullable PriorityLevel<E> top, PriorityLevel<E> empty) {
    if (top == null) {
      return empty;
    }
    if (empty.priority < top.priority) {
      top.lower = insert(top.lower, empty);
    } else {
      top.higher = insert(top.higher, empty);
    }
    return balance(top);
  }

  private @Nullable PriorityLevel<E> remove(PriorityLevel<E> top, PriorityLevel<E> empty) {
    if (top == empty) {
      return joinChildren(top);
    }
    if (empty.priority < top.priority) {
      top.lower = remove(requireNonNull(top.lower), empty);
    } else {
      top.higher = remove(requireNonNull(top.higher), empty);
    }
    return balance(top);
  }

  private @Nullable PriorityLevel<E> joinChildren(PriorityLevel<E> top) {
    if (top.lower == null || top.higher == null) {
      return top.lower == null ? top.higher : top.lower;
    }
    PriorityLevel<E> predecessor = top.lower;
    while (predecessor.higher != null) {
      predecessor = predecessor.higher;
    }
    predecessor.lower = removeHighest(top.lower);
    predecessor.higher = top.higher;
    predecessor.itemsLower = top.itemsLower - predecessor.size;
    return balance(predecessor);
  }

  private @Nullable PriorityLevel<E> removeHighest(PriorityLevel<E> top) {
    if (top.higher == null) {
      return top.lower;
    }
    top.higher = removeHighest(top.higher);
    return balance(top);
  }

  private PriorityLevel<E> balance(PriorityLevel<E> top) {
    int tilt = tiltOf(top);
    if (tilt > 1) {
      if (tiltOf(requireNonNull(top.higher)) < 0) {
        top.higher = raiseLower(top.higher);
      }
      return raiseHigher(top);
    }
    if (tilt < -1) {
      if (tiltOf(requireNonNull(top.lower)) > 0) {
        top.lower = raiseHigher(top.lower);
      }
      return raiseLower(top);
    }
    updateHeight(top);
    return top;
  }

  private PriorityLevel<E> raiseLower(PriorityLevel<E> top) {
    PriorityLevel<E> raised = requireNonNull(top.lower);
    top.lower = raised.higher;
    raised.higher = top;
    top.itemsLower -= raised.itemsLower + raised.size;
    updateHeight(top);
    updateHeight(raised);
    return raised;
  }

  private PriorityLevel<E> raiseHigher(PriorityLevel<E> top) {
    PriorityLevel<E> raised = requireNonNull(top.higher);
    top.higher = raised.lower;
    raised.lower = top;
    raised.itemsLower += top.itemsLower + top.size;
    updateHeight(top);
    updateHeight(raised);
    return raised;
  }

  private static void updateHeight(PriorityLevel<?> level) {
    level.height = 1 + Math.max(heightOf(level.lower), heightOf(level.higher));
  }

  private static int tiltOf(PriorityLevel<?> level) {
    return heightOf(level.higher) - heightOf(level.lower);
  }

  private static int heightOf(@Nullable PriorityLevel<?> level) {
    return level == null ? 0 : level.height;
  }
}
