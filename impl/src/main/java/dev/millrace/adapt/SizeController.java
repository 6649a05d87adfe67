package dev.millrace.adapt;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.Locale;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Looks for the fewest threads that give the best throughput. It is a function from samples to
 * moves, with no thread or clock of its own, so that tests can simulate hours in a moment.
 *
 * <p>It measures the present size, tries one that differs by a factor, and keeps the better. Better
 * is judged by <i>elasticity</i>: the relative gain in throughput for a relative gain in threads,
 * which is 1 while tasks only wait, 0 once the threads queue for something else, and negative when
 * they thrash. A {@link StepPlanner} chooses the steps. Once the smallest steps fail, it rests
 * between trials. It searches afresh when throughput changes by itself, and doubles the threads
 * while no task ends.
 *
 * <p>The constants were chosen on the simulated loads of {@code SizeControllerTest}.
 */
final class SizeController {
  /** More threads stay only above this elasticity. */
  private static final double ELASTICITY_TO_GROW = 0.17;

  /**
   * Fewer threads stay only below this one. The gap between the two keeps the size from hunting.
   */
  private static final double ELASTICITY_TO_SHRINK = 0.1;

  /** A trial ends once its result is so many standard errors from its threshold. */
  private static final double ERRORS_TO_DECIDE = 1.5;

  private static final double ERRORS_TO_MOVE_A_LITTLE = 2.5;

  /** Above this elasticity, the threads that were added or taken away clearly did useful work. */
  private static final double HIGH_ELASTICITY = 0.45;

  /** A relative change in throughput, beyond its error, that shows that the work has changed. */
  private static final double CHANGE_OF_WORK = 0.25;

  private static final long SHORTEST_WINDOW_NANOS = MILLISECONDS.toNanos(80);
  private static final int FEWEST_TASKS = 16;

  /**
   * A measurement is as good as it will get once it has lasted this long and seen so many tasks.
   */
  private static final long FULL_WINDOW_NANOS = MILLISECONDS.toNanos(400);

  private static final int FULL_WINDOW_TASKS = 250;

  /** The rest after a failed trial is long enough that trials cost this share of the throughput. */
  private static final double COST_OF_TRIALS = 0.02;

  private static final long SHORTEST_REST_NANOS = SECONDS.toNanos(1);

  /**
   * Some changes show only in a trial, so a rest lasts at most so many times as long as the trial.
   */
  private static final int LONGEST_REST_IN_TRIALS = 6;

  /** The pool has stalled if no task ends for this long, and for three times the usual run. */
  private static final long STALL_NANOS = MILLISECONDS.toNanos(150);

  /** A large pool waits longer, since its own threads may be what has slowed a dependency down. */
  private static final long STALL_NANOS_PER_THREAD = MILLISECONDS.toNanos(25);

  /** What was measured is forgotten if no task has had to wait for this long. */
  private static final long MEMORY_NANOS = SECONDS.toNanos(5);

  /** Workers that use this share of the cores cannot be helped by more workers. */
  private static final double CORES_BUSY = 0.9;

  /** Workers that end no task and use less than this share of the cores are blocked. */
  private static final double CORES_FREE = 0.5;

  /** With more threads for each core than this, busy cores are reason enough to shrink. */
  private static final int CROWDED = 8;

  /** A new target, and why. */
  record Move(int size, String reason) {}

  private final int cores;
  private final DoubleSupplier cpuShare;
  private @Nullable SizeSample previous;
  private ThroughputWindow window = new ThroughputWindow(0, true);

  /** The last measurement of the size that is being kept, or null if there is none. */
  private @Nullable ThroughputWindow base;

  private StepPlanner steps = new StepPlanner();
  private long restNanos;
  private long usualRunNanos;
  private long stalledNanos;
  private long unsaturatedNanos;
  private long nanosSinceCpuReading;
  private boolean coresAreBusy;
  private boolean baseFilledTheCores;

  /**
   * Makes a controller.
   *
   * @param cpuShare gives the share of all cores that the workers have used since it was last
   *     called, or NaN if that is not known
   */
  SizeController(int cores, DoubleSupplier cpuShare) {
    this.cores = cores;
    this.cpuShare = cpuShare;
  }

  /** Returns the move to make, or null to stay. */
  @Nullable Move next(SizeSample now) {
    SizeSample before = previous;
    previous = now;
    if (before == null
        || now.size() != window.size
        || now.min() != before.min()
        || now.max() != before.max()) {
      searchAfresh(now.size());
      return null;
    }
    long elapsed = now.time() - before.time();
    long completed = now.completed() - before.completed();
    if (!before.saturated() || !now.saturated()) {
      noteSpareThreads(elapsed, now);
      return null;
    }
    unsaturatedNanos = 0;
    // A pause of the whole JVM is one long step, which must not pass for a stall.
    stalledNanos = completed > 0 ? 0 : stalledNanos + Math.min(elapsed, STALL_NANOS / 4);
    if (stalledNanos
        >= Math.max(STALL_NANOS + now.size() * STALL_NANOS_PER_THREAD, 3 * usualRunNanos)) {
      stalledNanos = 0;
      Move move = afterStall(now);
      if (move != null) {
        return move;
      }
    }
    boolean turnEnded = window.add(elapsed, completed, now.threads() <= now.size());
    nanosSinceCpuReading += elapsed;
    if (!turnEnded || window.nanos() < SHORTEST_WINDOW_NANOS || window.tasks() < FEWEST_TASKS) {
      return shrinkIfCoresAreBusy(now);
    }
    return base != null && base.size != window.size ? judgeTrial(base, now) : judgeBase(now);
  }

  /** Many threads on few cores take long to end a turn, but their CPU time needs no turn. */
  private @Nullable Move shrinkIfCoresAreBusy(SizeSample now) {
    boolean due = nanosSinceCpuReading >= STALL_NANOS && window.turnNanos() >= STALL_NANOS;
    if (!due
        || now.threads() > now.size()
        || now.size() <= Math.max(now.min(), CROWDED * cores)
        || !(readCpu() >= CORES_BUSY)) {
      return null;
    }
    int size = Math.max(now.min(), now.size() / 2);
    searchAfresh(size);
    return new Move(size, "the cores are busy, and " + now.size() + " threads only queue for them");
  }

  /** The target stays while it is enough, so that the pool meets the next burst at once. */
  private void noteSpareThreads(long elapsed, SizeSample now) {
    stalledNanos = 0;
    unsaturatedNanos += elapsed;
    if (unsaturatedNanos > MEMORY_NANOS) {
      unsaturatedNanos = 0;
      searchAfresh(now.size());
    }
  }

  private @Nullable Move afterStall(SizeSample now) {
    if (base != null && base.size > now.size()) {
      return failTrial(
          base, /* narrowly= */ false, "no task ended with " + now.size() + " threads");
    }
    if (now.size() == now.max() || readCpu() >= CORES_FREE) {
      return null;
    }
    int size = (int) Math.min(now.max(), 2L * now.size());
    searchAfresh(size);
    return new Move(size, "tasks wait, none ends, and the cores are free");
  }

  private @Nullable Move judgeBase(SizeSample now) {
    if (base != null
        && Math.abs(window.gainOver(base)) > CHANGE_OF_WORK + 2 * window.errorAgainst(base)) {
      ThroughputWindow changed = window;
      searchAfresh(now.size());
      // A single long turn is nearly all new work, and measuring it again would take as long.
      if (changed.tasks() >= 2L * now.size() || changed.nanos() < FULL_WINDOW_NANOS) {
        window = new ThroughputWindow(now.size(), /* sizeIsNew= */ false);
        return null;
      }
      window = changed;
    }
    if (!isFull(window) && !(steps.isLarge() && restNanos <= 0)) {
      return null;
    }
    // Tasks that computed may have begun to wait, at the same throughput.
    boolean coresCameFree = readCpu() < CORES_FREE && baseFilledTheCores;
    keep(window);
    restNanos = coresCameFree ? 0 : restNanos - window.totalNanos();
    if (restNanos > 0) {
      window = new ThroughputWindow(now.size(), /* sizeIsNew= */ false);
      return null;
    }
    return startTrial(now, "");
  }

  private @Nullable Move judgeTrial(ThroughputWindow base, SizeSample now) {
    double step = Math.log((double) window.size / base.size);
    double gain = window.gainOver(base);
    double margin = gain - step * (step > 0 ? ELASTICITY_TO_GROW : ELASTICITY_TO_SHRINK);
    // Ending a trial early by mistake costs little, but moving by mistake leads the search astray.
    double errors = margin > 0 && !steps.isLarge() ? ERRORS_TO_MOVE_A_LITTLE : ERRORS_TO_DECIDE;
    boolean clear = Math.abs(margin) > errors * window.errorAgainst(base);
    if (!clear && !isFull(window) && window.tasks() < 3 * base.tasks()) {
      return null;
    }
    readCpu();
    String result =
        String.format(
            Locale.ROOT,
            "%d threads ended %.0f tasks a second, and %d ended %.0f",
            window.size,
            window.tasksPerSecond(),
            base.size,
            base.tasksPerSecond());
    // If fewer threads still fill the cores, a loss of throughput is the machine's noise.
    boolean coresStayBusy = step < 0 && coresAreBusy;
    boolean useful = gain / step > HIGH_ELASTICITY;
    if (margin <= 0 && !coresStayBusy) {
      return failTrial(base, /* narrowly= */ !useful, result);
    }
    if (step < 0 || useful) {
      steps.paidWell();
    }
    keep(window);
    return startTrial(now, result + ", so ");
  }

  private Move failTrial(ThroughputWindow base, boolean narrowly, String result) {
    if (steps.failed(narrowly)) {
      double loss = window.tasks() == 0 ? 1 : 1 - window.tasksPerSecond() / base.tasksPerSecond();
      double trials = Math.min(LONGEST_REST_IN_TRIALS, loss / COST_OF_TRIALS);
      restNanos = Math.max(SHORTEST_REST_NANOS, (long) (trials * window.totalNanos()));
    }
    window = new ThroughputWindow(base.size, /* sizeIsNew= */ true);
    return new Move(base.size, result);
  }

  private @Nullable Move startTrial(SizeSample now, String lastResult) {
    int size = steps.nextSize(now, coresAreBusy);
    window = new ThroughputWindow(size, /* sizeIsNew= */ size != now.size());
    if (size == now.size()) {
      return null;
    }
    String why = coresAreBusy ? "the cores are busy, so " : lastResult;
    return new Move(
        size,
        why
            + "it tries "
            + (size > now.size() ? "more" : "fewer")
            + " than "
            + now.size()
            + " threads");
  }

  private void keep(ThroughputWindow measured) {
    base = measured;
    baseFilledTheCores = coresAreBusy;
    usualRunNanos = (long) (measured.size * 1e9 / measured.tasksPerSecond());
  }

  private void searchAfresh(int size) {
    base = null;
    window = new ThroughputWindow(size, /* sizeIsNew= */ true);
    steps = new StepPlanner();
    restNanos = 0;
    readCpu(); // The next reading is then of the new work alone.
  }

  private double readCpu() {
    nanosSinceCpuReading = 0;
    double share = cpuShare.getAsDouble();
    coresAreBusy = share >= CORES_BUSY;
    return share;
  }

  private static boolean isFull(ThroughputWindow window) {
    return window.nanos() >= FULL_WINDOW_NANOS && window.tasks() >= FULL_WINDOW_TASKS;
  }
}
