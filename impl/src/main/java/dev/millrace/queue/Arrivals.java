package dev.millrace.queue;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The waiting items of a {@link KeyedStore}, oldest first. The store's lock guards it. */
final class Arrivals<E> {
  @Nullable LaneNode<E> oldest;
  private @Nullable LaneNode<E> newest;
  int size;
  long added;

  void add(LaneNode<E> node) {
    node.number = ++added;
    if (newest == null) {
      oldest = node;
    } else {
      newest.newer = node;
      node.older = newest;
    }
    newest = node;
    size++;
  }

  void remove(LaneNode<E> node) {
    if (node.older == null) {
      oldest = node.newer;
    } else {
      node.older.newer = node.newer;
    }
    if (node.newer == null) {
      newest = node.older;
    } else {
      node.newer.older = node.older;
    }
    node.newer = null;
    node.older = null;
    size--;
  }

  /** Returns up to so many of the nodes that came after the one with this number. */
  List<LaneNode<E>> after(long number, int most) {
    List<LaneNode<E>> nodes = new ArrayList<>();
    for (LaneNode<E> node = oldest; node != null && nodes.size() < most; node = node.newer) {
      if (node.number > number) {
        nodes.add(node);
      }
    }
    return nodes;
  }

  /** Reads the links in a race. Where a node has left, the walk goes back to the oldest. */
  Stream<E> glance(int most) {
    return Stream.iterate(
            oldest,
            Objects::nonNull,
            node -> {
              LaneNode<E> newer = requireNonNull(node).newer;
              return newer != null ? newer : oldest;
            })
        .limit(most)
        .map(node -> requireNonNull(node).item);
  }
}
