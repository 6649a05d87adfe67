package dev.millrace.task;

/** Learns that a task is done just before its future shows the result. */
public interface ResultListener {
  /** The thread that completes the future calls this. That thread need not be a worker. */
  void resultIsReady(QueuedTask entry);
}
