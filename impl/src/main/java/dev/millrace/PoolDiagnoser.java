package dev.millrace;

import static java.util.Objects.requireNonNull;

import dev.millrace.monitor.Diagnosis;
import dev.millrace.observe.ForeignStats;
import dev.millrace.observe.diagnosis.ForeignDiagnoser;
import java.util.Map;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Supplier;

/**
 * Diagnoses any {@link ThreadPoolExecutor} from outside, as {@link ManagedPool#diagnose} does
 * Millrace's own. It is thread-safe, and changes nothing in the pool.
 *
 * <p>It knows the pool's threads by their names. To learn those, it asks the thread factory once
 * for two threads, which it never starts. A running task is labelled by the outermost method of the
 * user's in its stack.
 *
 * <p>It knows no times, rejections or failures. If another pool's threads have the same names, it
 * shows no stacks, and says so.
 */
public final class PoolDiagnoser {
  private final ForeignDiagnoser diagnoser;

  /**
   * Makes one for a pool. Nothing is read until a diagnosis is asked for.
   *
   * @param pool of any class
   */
  public PoolDiagnoser(ThreadPoolExecutor pool) {
    diagnoser = new ForeignDiagnoser(requireNonNull(pool, "pool"), ForeignStats::of);
  }

  /**
   * {@return what the pool's trouble is, if it has any} This watches it for 0.3 seconds, and pauses
   * the JVM twice, as a thread dump does.
   *
   * @param name names the pool in the report
   * @param queuedLabels gives how many waiting tasks have each label, where the caller knows that.
   *     If it knows none, they are labelled by their classes
   */
  public Diagnosis diagnose(String name, Supplier<Map<String, Integer>> queuedLabels) {
    return diagnoser.diagnose(name, queuedLabels);
  }
}
