package dev.millrace.task;

import dev.millrace.concurrent.Parking;
import dev.millrace.concurrent.Spinner;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/**
 * What the futures of one pool share, in one reference, so that each stays as small as it can be.
 *
 * @param parked counts the callers that are parked in {@code get}
 * @param failures is told of each task that throws inside one
 * @param cancellations is told of each one that is cancelled before it starts
 */
public record FutureContext(
    Spinner spinner,
    AtomicInteger parked,
    Consumer<Throwable> failures,
    CancellationCounter cancellations) {
  public FutureContext(Consumer<Throwable> failures, CancellationCounter cancellations) {
    this(new Spinner(Parking.SYSTEM), new AtomicInteger(), failures, cancellations);
  }
}
