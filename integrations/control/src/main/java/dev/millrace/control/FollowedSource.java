package dev.millrace.control;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.millrace.control.internal.Daemons;
import dev.millrace.control.internal.Text;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A registry's end of one source: it takes the documents in order, and knows how the source is
 * doing.
 */
final class FollowedSource implements ConfigSource.Listener {
  private static final String FINE = "in force";

  final String name;
  private final Changes changes;
  private final History history;
  private final CountDownLatch answered = new CountDownLatch(1);

  private volatile String status = "no answer yet";
  private volatile boolean closed;

  /** The last document, whatever became of it, and the status that it led to. */
  @GuardedBy("this")
  private @Nullable Object last;

  private volatile String lastStatus = FINE;

  /** Set by any thread, with no lock, since a subscriber may do so from within a change. */
  private final AtomicBoolean reconsiders = new AtomicBoolean();

  FollowedSource(String name, Changes changes, History history) {
    this.name = Text.oneLine(name);
    this.changes = changes;
    this.history = history;
  }

  @Override
  public void onText(String properties) {
    receive(properties, () -> Document.parse(name, properties));
  }

  @Override
  public void onValues(Map<String, String> values) {
    Map<String, String> copy = new HashMap<>(values);
    receive(copy, () -> copy);
  }

  @Override
  public void onInvalid(String reason) {
    receive(
        List.of(reason),
        () -> {
          throw new RefusedChangeException(name, reason);
        });
  }

  @Override
  public void onUnavailable(String reason) {
    String now = "unavailable, so the pools stay as they are: " + Text.oneLine(reason);
    if (!status.startsWith("unavailable") && !closed) {
      Daemons.LOG.log(System.Logger.Level.WARNING, name + " is " + now);
    }
    status = now;
    answered.countDown();
  }

  String status() {
    return status;
  }

  boolean isFine() {
    return status.equals(FINE);
  }

  void refused(RefusedChangeException refusal) {
    lastStatus = refusal.fullText();
    status = lastStatus;
    history.refused(name, refusal, /* announced= */ true);
  }

  /** Has the next document tried even if it is a repeat. One that is in force changes nothing. */
  void reconsider() {
    reconsiders.set(true);
  }

  void awaitFirstAnswer(Duration timeout) {
    try {
      if (!answered.await(timeout.toMillis(), MILLISECONDS)) {
        Daemons.LOG.log(System.Logger.Level.WARNING, name + " has not answered yet");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  boolean isClosed() {
    return closed;
  }

  void close() {
    closed = true;
  }

  private synchronized void receive(Object document, Supplier<Map<String, String>> values) {
    if (!closed && (reconsiders.getAndSet(false) || !document.equals(last))) {
      last = document;
      try {
        apply(values.get());
      } catch (RefusedChangeException refusal) {
        refused(refusal);
      }
    }
    status = lastStatus;
    answered.countDown();
  }

  private void apply(Map<String, String> values) {
    if (values.isEmpty()) {
      lastStatus = "empty, so the pools stay as they are";
    } else {
      changes.follow(this, Document.of(name, values));
      lastStatus = FINE;
    }
  }
}
