package dev.millrace.observe.diagnosis;

import dev.millrace.task.Labels;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A lock that a worker waits for.
 *
 * @param owner null if the JVM does not say
 * @param deadlocked whether the owner, or a thread that it waits for, is in a deadlock
 */
record LockSample(
    String name, @Nullable String owner, List<StackTraceElement> ownerStack, boolean deadlocked) {
  /** The JVM tells neither a virtual thread's monitor nor the owner of its lock. */
  static @Nullable LockSample ofVirtualThread(Thread.State state, @Nullable Object blocker) {
    if (blocker != null
        && blocker.getClass().getName().startsWith("java.util.concurrent.locks.Reentrant")) {
      String name =
          blocker.getClass().getName()
              + "@"
              + Integer.toHexString(System.identityHashCode(blocker));
      return new LockSample(name, null, List.of(), false);
    }
    return state == Thread.State.BLOCKED
        ? new LockSample("a monitor", null, List.of(), false)
        : null;
  }

  /** Looks up the owners of the locks that platform threads wait for, each of them once. */
  static final class Finder {
    /** Each further thread costs a pause of the JVM. */
    private static final int MOST_LOOKUPS = 16;

    private final ThreadMXBean jvm = ManagementFactory.getThreadMXBean();
    private final Map<Long, ThreadInfo> threads = new HashMap<>();
    private final Map<Long, List<StackTraceElement>> ownerStacks = new HashMap<>();
    private int lookups;
    private @Nullable Set<Long> deadlocked;

    Finder(@Nullable ThreadInfo[] known) {
      for (ThreadInfo info : known) {
        if (info != null) {
          threads.put(info.getThreadId(), info);
        }
      }
    }

    /**
     * A latch or a condition has no owner and is no lock, nor is a monitor that a thread waits on.
     */
    @Nullable LockSample awaitedBy(ThreadInfo waiter) {
      if (!waitsForLock(waiter)) {
        return null;
      }
      ThreadInfo owner = ownerOfLock(waiter);
      String name = waiter.getLockOwnerName();
      return new LockSample(
          waiter.getLockName(),
          name == null ? null : Labels.oneLine(name),
          owner == null
              ? List.of()
              : ownerStacks.computeIfAbsent(
                  owner.getThreadId(), id -> Frames.copyOf(List.of(owner.getStackTrace()))),
          leadsToDeadlock(owner));
    }

    private static boolean waitsForLock(ThreadInfo thread) {
      String lock = thread.getLockName();
      return lock != null
          && (thread.getThreadState() == Thread.State.BLOCKED
              || lock.startsWith("java.util.concurrent.locks.Reentrant"));
    }

    private boolean leadsToDeadlock(@Nullable ThreadInfo start) {
      Set<Long> seen = new HashSet<>();
      for (ThreadInfo thread = start;
          thread != null && waitsForLock(thread);
          thread = ownerOfLock(thread)) {
        if (!seen.add(thread.getThreadId())) {
          return deadlocked().contains(thread.getThreadId());
        }
      }
      return false;
    }

    private @Nullable ThreadInfo ownerOfLock(ThreadInfo waiter) {
      long id = waiter.getLockOwnerId();
      if (id <= 0 || (!threads.containsKey(id) && ++lookups > MOST_LOOKUPS)) {
        return null;
      }
      return threads.computeIfAbsent(
          id, unused -> jvm.getThreadInfo(id, WorkerSample.DEEPEST_STACK));
    }

    /** The owners were read at different moments, so the JVM must confirm a cycle among them. */
    private Set<Long> deadlocked() {
      if (deadlocked == null) {
        long[] ids =
            jvm.isSynchronizerUsageSupported()
                ? jvm.findDeadlockedThreads()
                : jvm.findMonitorDeadlockedThreads();
        deadlocked =
            ids == null ? Set.of() : LongStream.of(ids).boxed().collect(Collectors.toSet());
      }
      return deadlocked;
    }
  }
}
