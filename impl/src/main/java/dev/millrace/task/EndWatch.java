package dev.millrace.task;

import org.jspecify.annotations.Nullable;

/**
 * Tells a submitter that no task has ended since it last visited the workers, so that it need not
 * visit them again. Workers only read it, except for the first to end a task after each visit.
 *
 * <pre>
 *   submitter               worker
 *   begins a watch          marks its task as ended
 *   reads the marks         ends the watch, and only then shows a result
 * </pre>
 *
 * <p>Each side writes a volatile field before it reads one, so either the visit finds the mark or
 * the watch ends.
 */
public final class EndWatch {
  private volatile @Nullable Object present;

  /** Makes one with no watch going on. */
  public EndWatch() {}

  /** Begins a watch, or joins the present one, and returns a token for it. */
  public Object begin() {
    Object watch = present;
    if (watch == null) {
      watch = new Object();
      present = watch;
    }
    return watch;
  }

  /** Whether no task has ended since that watch began. */
  public boolean isQuietSince(Object watch) {
    return present == watch;
  }

  /** A worker calls this after it has marked its task as ended. */
  public void taskEnded() {
    if (present != null) {
      present = null;
    }
  }
}
