package dev.millrace.stress.model;

import dev.millrace.MillraceQueue;
import dev.millrace.TestQueues;
import java.util.ArrayList;
import java.util.List;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;

/** Every call that the queue's Javadoc calls linearizable, on segments of a single cell. */
@Param(name = "item", gen = IntGen.class, conf = "1:3")
@Param(name = "capacity", gen = IntGen.class, conf = "1:3")
public class QueueOperations {
  static final int CAPACITY = 2;

  private final MillraceQueue<Integer> queue;

  public QueueOperations() {
    this(1);
  }

  QueueOperations(int segmentLength) {
    queue = TestQueues.tiny(CAPACITY, segmentLength, CheckedParking.unused());
  }

  @Operation
  public boolean offer(@Param(name = "item") int item) {
    return queue.offer(item);
  }

  @Operation
  public Integer poll() {
    return queue.poll();
  }

  @Operation
  public Integer peek() {
    return queue.peek();
  }

  @Operation
  public boolean isEmpty() {
    return queue.isEmpty();
  }

  @Operation
  public boolean contains(@Param(name = "item") int item) {
    return queue.contains(item);
  }

  @Operation
  public boolean remove(@Param(name = "item") int item) {
    return queue.remove(item);
  }

  @Operation
  public void setCapacity(@Param(name = "capacity") int capacity) {
    queue.setCapacity(capacity);
  }

  @Operation
  public Integer drainOne() {
    List<Integer> drained = new ArrayList<>();
    return queue.drainTo(drained, 1) == 0 ? null : drained.get(0);
  }

  /** Returns whether there was an item to refuse. */
  @Operation
  public boolean drainRefused() {
    try {
      queue.drainTo(List.of());
      return false;
    } catch (UnsupportedOperationException refused) {
      return true;
    }
  }

  /** The same on segments of two cells, where the hints matter too. */
  public static class InPairs extends QueueOperations {
    public InPairs() {
      super(2);
    }
  }
}
