package dev.millrace.adapt;

import static dev.millrace.adapt.StallTimer.STALL_NANOS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.millrace.time.Pauses;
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
 * <p>Only tasks that succeed count, and it backs off while nearly all fail. It never counts on a
 * hung worker to leave. A measurement that a pause of the JVM has cut into starts again.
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

  /**
   * While tasks fail, the size falls to one part in so many of the last that worked. Any lower, and
   * the pool would be slow to come back.
   */
  private static final int DEEPEST_BACK_OFF = 4;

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
  private final Pauses pauses;
  private final StallTimer stalls = new StallTimer();
  private @Nullable SizeSample previous;
  private ThroughputWindow window = new ThroughputWindow(0, true);

  /** The last measurement of the size that is being kept, or null if there is none. */
  private @Nullable ThroughputWindow base;

  private StepPlanner steps = new StepPlanner();
  private long restNanos;
  private int lastWorkingSize;

  /** The size before a halving for busy cores whose surplus workers have yet to leave, or 0. */
  private int halvedFrom;

  private boolean halvingHasFailed;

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
  SizeController(int cores, DoubleSupplier cpuShare, Pauses pauses) {
    this.pauses = pauses;
    this.lastWorkingSize = cores;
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
    // A ticker that waits for a core looks like a pause too, but then the workers have used CPU.
    if (pauses.cutInto(elapsed, now.time()) && !(readCpu() >= CORES_FREE)) {
      window = new ThroughputWindow(now.size(), /* sizeIsNew= */ true);
      return null;
    }
    if (!before.saturated() || !now.saturated()) {
      noteSpareThreads(elapsed, now);
      return null;
    }
    unsaturatedNanos = 0;
    long ended = now.ended() - before.ended();
    boolean inEffect = now.threads() <= now.size();
    halvedFrom = inEffect ? 0 : halvedFrom;
    if (stalls.add(elapsed, ended, now, !inEffect || isTryingFewer())) {
      Move move = afterStall(now);
      if (move != null) {
        return move;
      }
    }
    boolean turnEnded =
        window.add(elapsed, ended, now.failed() - before.failed(), now.hung(), inEffect);
    nanosSinceCpuReading += elapsed;
    if (!turnEnded || window.nanos() < SHORTEST_WINDOW_NANOS || window.ended() < FEWEST_TASKS) {
      return judgeByCpu(now);
    }
    if (base != null && base.size != window.size) {
      return window.isFailing()
          ? failTrial(base, /* narrowly= */ false, "tasks failed with " + now.size() + " threads")
          : judgeTrial(base, now);
    }
    return window.isFailing() ? backOff(now) : judgeBase(now);
  }

  private boolean isTryingFewer() {
    return base != null && base.size > window.size;
  }

  /** The pool's own threads may be what makes a dependency fail. If not, more would not help. */
  private @Nullable Move backOff(SizeSample now) {
    stalls.learn(window, now.hung());
    double factor = Math.max(2, (double) now.size() / lastWorkingSize);
    int lowest = Math.min(now.size(), lastWorkingSize / DEEPEST_BACK_OFF);
    int size = Math.max(lowest, now.shrunk(factor, now.hung()));
    searchAfresh(size);
    return size == now.size()
        ? null
        : new Move(size, "nearly every task fails, and more threads would only add to the load");
  }

  /** Many threads on few cores take long to end a turn, but their CPU time needs no turn. */
  private @Nullable Move judgeByCpu(SizeSample now) {
    if (nanosSinceCpuReading < STALL_NANOS || window.turnNanos() < STALL_NANOS) {
      return null;
    }
    if (now.threads() > now.size()) {
      return halvedFrom > 0 && readCpu() < CORES_FREE ? undoHalving() : null;
    }
    // Tasks that queue for a core look hung, so it believes that only after a halving has failed.
    int hung = halvingHasFailed ? now.hung() : 0;
    if (now.size() <= Math.max(now.min(), hung + CROWDED * cores) || !(readCpu() >= CORES_BUSY)) {
      return null;
    }
    int size = now.shrunk(2, hung);
    searchAfresh(size);
    halvedFrom = now.size();
    return new Move(size, "the cores are busy, and " + now.size() + " threads only queue for them");
  }

  private Move undoHalving() {
    int size = halvedFrom;
    searchAfresh(size);
    halvingHasFailed = true;
    return new Move(size, "the workers that kept the cores busy have left, and the others hang");
  }

  /** The target stays while it is enough, so that the pool meets the next burst at once. */
  private void noteSpareThreads(long elapsed, SizeSample now) {
    stalls.reset();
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
    int size = (int) Math.min(now.max(), Math.max(2L * now.size(), now.threads() + 1L));
    searchAfresh(size);
    return new Move(size, "tasks wait, none ends, and the cores are free");
  }

  private @Nullable Move judgeBase(SizeSample now) {
    if (base != null
        && Math.abs(window.gainOver(base)) > CHANGE_OF_WORK + 2 * window.errorAgainst(base)) {
      ThroughputWindow changed = window;
      searchAfresh(now.size());
      // A single long turn is nearly all new work, and measuring it again would take as long.
      if (changed.ended() >= 2L * now.size() || changed.nanos() < FULL_WINDOW_NANOS) {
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
    keep(window, now);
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
    if (!clear && !isFull(window) && window.ended() < 3 * base.ended()) {
      return null;
    }
    readCpu();
    String result =
        String.format(
            Locale.ROOT,
            "%d threads completed %.0f tasks a second, and %d completed %.0f",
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
    keep(window, now);
    return startTrial(now, result + ", so ");
  }

  private Move failTrial(ThroughputWindow base, boolean narrowly, String result) {
    if (steps.failed(narrowly)) {
      double loss = window.ended() == 0 ? 1 : 1 - window.tasksPerSecond() / base.tasksPerSecond();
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

  private void keep(ThroughputWindow measured, SizeSample now) {
    base = measured;
    baseFilledTheCores = coresAreBusy;
    lastWorkingSize = measured.size;
    stalls.learn(measured, now.hung());
  }

  private void searchAfresh(int size) {
    base = null;
    halvedFrom = 0;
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
    return window.nanos() >= FULL_WINDOW_NANOS && window.ended() >= FULL_WINDOW_TASKS;
  }
}
