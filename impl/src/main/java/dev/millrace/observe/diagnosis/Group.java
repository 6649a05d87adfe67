package dev.millrace.observe.diagnosis;

import static java.util.stream.Collectors.groupingBy;

import dev.millrace.monitor.WorkerGroup;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The only implementation of {@link WorkerGroup}.
 *
 * @param stayed how many of them had the same task at the first reading
 */
record Group(
    List<String> threads,
    List<String> labels,
    boolean waiting,
    List<StackTraceElement> stack,
    Duration longestRun,
    int stayed,
    @Nullable LockSample awaitedLock)
    implements WorkerGroup {
  /** Groups workers by their call in the user's code, and by their lock. */
  static List<Group> of(List<WorkerSample> workers) {
    return workers.stream()
        .collect(groupingBy(Group::placeOf, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(Group::ofSamePlace)
        .sorted(
            Comparator.comparingInt(Group::stayed)
                .thenComparingInt(Group::size)
                .thenComparing(Group::longestRun)
                .reversed())
        .toList();
  }

  private static String placeOf(WorkerSample worker) {
    List<StackTraceElement> stack = worker.stack();
    int user = Frames.userFrameIn(stack);
    if (!worker.waiting() && user >= 0) {
      // A computing worker is on another line at each look.
      return stack.get(user).getClassName() + "." + stack.get(user).getMethodName();
    }
    return worker.waiting()
        + Frames.describe(stack)
        + (worker.lock() == null ? "" : worker.lock().name());
  }

  private static Group ofSamePlace(List<WorkerSample> workers) {
    WorkerSample oldest = Collections.max(workers, Comparator.comparingLong(WorkerSample::age));
    return new Group(
        workers.stream().map(WorkerSample::thread).toList(),
        workers.stream().map(WorkerSample::label).distinct().toList(),
        oldest.waiting(),
        Frames.copyOf(oldest.stack()),
        Duration.ofNanos(oldest.age()),
        (int) workers.stream().filter(WorkerSample::stayed).count(),
        oldest.lock());
  }

  int size() {
    return threads.size();
  }

  String place() {
    return Frames.describe(stack);
  }

  @Override
  public Optional<StackTraceElement> userFrame() {
    int user = Frames.userFrameIn(stack);
    return user < 0 ? Optional.empty() : Optional.of(stack.get(user));
  }

  @Override
  public Optional<String> lock() {
    return Optional.ofNullable(awaitedLock).map(LockSample::name);
  }

  @Override
  public Optional<String> lockOwner() {
    return Optional.ofNullable(awaitedLock).map(LockSample::owner);
  }

  @Override
  public List<StackTraceElement> lockOwnerStack() {
    return awaitedLock == null ? List.of() : awaitedLock.ownerStack();
  }

  @Override
  public String toString() {
    return Words.count(size(), "worker")
        + (waiting ? " waiting in " : " computing in ")
        + place()
        + "; "
        + Words.tasks(labels);
  }
}
