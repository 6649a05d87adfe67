package dev.millrace.bench.cli;

import java.io.PrintWriter;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Shows how far a profile has come: one live line on a terminal, a line now and then in a log. */
final class ProfileProgress implements AutoCloseable {
  private static final String ERASE_LINE = "\r\033[K";

  // Seldom, since each look takes CPU from the fork.
  private static final int LIVE_SECONDS = 1;
  private static final int LOG_SECONDS = 5;

  private final PrintWriter out;
  private final boolean live;
  private final Supplier<String> stage;
  private final CountDownLatch closed = new CountDownLatch(1);

  private ProfileProgress(PrintWriter out, boolean live, Supplier<String> stage) {
    this.out = out;
    this.live = live;
    this.stage = stage;
  }

  /** Shows the stage until it is closed. That must be short: a wrapped line cannot be erased. */
  static ProfileProgress start(PrintWriter out, boolean live, Supplier<String> stage) {
    ProfileProgress progress = new ProfileProgress(out, live, stage);
    new Thread(progress::showUntilClosed, "progress").start();
    return progress;
  }

  @Override
  public synchronized void close() {
    closed.countDown();
    print(live ? ERASE_LINE : "");
  }

  private void showUntilClosed() {
    int step = live ? LIVE_SECONDS : LOG_SECONDS;
    try {
      for (int seconds = step; !closed.await(step, TimeUnit.SECONDS); seconds += step) {
        show("  " + seconds + " s: " + stage.get());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized void show(String line) {
    if (closed.getCount() > 0) {
      print(live ? ERASE_LINE + line : line + System.lineSeparator());
    }
  }

  private void print(String text) {
    out.print(text);
    out.flush();
  }
}
