package dev.millrace.control.notify;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.millrace.MillraceExecutor;
import dev.millrace.control.internal.Daemons;
import dev.millrace.control.internal.Text;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicLong;

/** One channel's queue and thread, so that a channel which hangs delays no other. */
final class Outbox {
  static final int CAPACITY = 100;
  private static final int ATTEMPTS = 3;
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);

  final MillraceExecutor thread = Daemons.pool("notifications", 1, CAPACITY).build();
  private final Channel channel;
  private final Duration firstPause;
  private final AtomicLong dropped = new AtomicLong();

  /** Only the thread uses it. */
  private long nextAttemptAt = System.nanoTime();

  Outbox(Channel channel, Duration firstPause) {
    this.channel = channel;
    this.firstPause = firstPause;
  }

  /** If the queue is full it drops the oldest, since the newest says how things stand. */
  void add(Notification notification) {
    if (thread.getQueue().remainingCapacity() == 0 && thread.getQueue().poll() != null) {
      dropped.incrementAndGet();
    }
    try {
      thread.execute(() -> deliver(notification));
    } catch (RejectedExecutionException closed) {
      dropped.incrementAndGet();
    }
  }

  private void deliver(Notification notification) {
    long lost = dropped.getAndSet(0);
    if (lost > 0) {
      warn(lost + " older notifications were dropped, since " + CAPACITY + " were waiting");
    }
    try {
      for (int attempt = 1; !isSettledBy(attempt, notification); attempt++) {}
    } catch (InterruptedException closed) {
      warn("it was closed before it could send: " + notification.title());
    }
  }

  /** Makes an attempt, and returns whether that was the last. */
  private boolean isSettledBy(int attempt, Notification notification) throws InterruptedException {
    NANOSECONDS.sleep(nextAttemptAt - System.nanoTime());
    Duration pause = Duration.ZERO;
    try {
      pause = channel.spacing();
      channel.send(notification);
      return true;
    } catch (DeliveryException failure) {
      Duration asked =
          Collections.min(List.of(failure.retryAfter().orElse(Duration.ZERO), LONGEST_PAUSE));
      boolean givesUp = attempt == ATTEMPTS || failure.retryAfter().isEmpty();
      pause =
          Collections.max(
              List.of(
                  pause,
                  asked,
                  givesUp ? Duration.ZERO : firstPause.multipliedBy((long) attempt * attempt)));
      if (givesUp) {
        warn(
            "attempt "
                + attempt
                + " failed ("
                + failure.getMessage()
                + "), so this was not sent: "
                + notification.title());
      }
      return givesUp;
    } catch (RuntimeException | Error failure) {
      // Its message could hold an address or a password.
      warn(
          "it threw "
              + failure.getClass().getName()
              + ", so this was not sent: "
              + notification.title());
      return true;
    } finally {
      nextAttemptAt = System.nanoTime() + pause.toNanos();
    }
  }

  void warn(String problem) {
    Daemons.LOG.log(
        System.Logger.Level.WARNING, Text.oneLine("Channel " + name() + ": " + problem));
  }

  private String name() {
    try {
      return channel.name();
    } catch (RuntimeException | Error failure) {
      return channel.getClass().getName();
    }
  }
}
