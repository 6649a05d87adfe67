package dev.millrace;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Collects what the library logs, and keeps it off the console, until it is closed. */
final class LogCapture extends Handler implements AutoCloseable {
  final Queue<LogRecord> records = new ConcurrentLinkedQueue<>();
  private final Logger logger = Logger.getLogger("dev.millrace");

  LogCapture() {
    logger.setUseParentHandlers(false);
    logger.addHandler(this);
  }

  @Override
  public void publish(LogRecord line) {
    if (isLoggable(line)) {
      records.add(line);
    }
  }

  @Override
  public void flush() {}

  @Override
  public void close() {
    logger.removeHandler(this);
    logger.setUseParentHandlers(true);
  }
}
