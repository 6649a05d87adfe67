package dev.millrace.task;

import dev.millrace.concurrent.Parking;
import dev.millrace.concurrent.Spinner;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/**
 * What the futures of one pool share. It is one object, so that each future needs only one field.
 *
 * @param parked counts the callers that are parked in {@code get}
 * @param failures is called for each task that throws
 * @param cancellations counts the futures that are cancelled before they start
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
