package dev.millrace.stress.model;

import java.util.ArrayDeque;
import java.util.Queue;

/** What {@link QueueOperations} must do, one call at a time. */
public class QueueSpecification {
  private final Queue<Integer> items = new ArrayDeque<>();
  private int capacity = QueueOperations.CAPACITY;

  public boolean offer(int item) {
    return items.size() < capacity && items.add(item);
  }

  public Integer poll() {
    return items.poll();
  }

  public Integer peek() {
    return items.peek();
  }

  public boolean isEmpty() {
    return items.isEmpty();
  }

  public boolean contains(int item) {
    return items.contains(item);
  }

  public boolean remove(int item) {
    return items.remove(item);
  }

  public void setCapacity(int capacity) {
    this.capacity = capacity;
  }

  public Integer drainOne() {
    return items.poll();
  }

  public boolean drainRefused() {
    return !items.isEmpty();
  }
}
