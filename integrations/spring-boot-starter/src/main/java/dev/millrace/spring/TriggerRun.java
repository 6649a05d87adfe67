package dev.millrace.spring;

import java.util.List;

/** Which run of one of Spring's triggers, such as a cron task's, a new timer is. */
enum TriggerRun {
  NONE,
  FIRST,
  NEXT;

  private static final String SPRINGS_TASK =
      "org.springframework.scheduling.concurrent.ReschedulingRunnable";

  /** Enough to see past a few executors that wrap the scheduler. */
  private static final int FRAMES_TO_SPRING = 24;

  /** Only the stack shows that, since an executor in between may wrap Spring's task. */
  static TriggerRun beingScheduled() {
    List<StackWalker.StackFrame> callers =
        StackWalker.getInstance()
            .walk(
                frames ->
                    frames
                        .limit(FRAMES_TO_SPRING)
                        .dropWhile(frame -> !frame.getClassName().equals(SPRINGS_TASK))
                        .limit(2)
                        .toList());
    if (callers.isEmpty() || !callers.get(0).getMethodName().equals("schedule")) {
      return NONE;
    }
    return callers.size() == 2 && callers.get(1).getClassName().equals(SPRINGS_TASK) ? NEXT : FIRST;
  }
}
