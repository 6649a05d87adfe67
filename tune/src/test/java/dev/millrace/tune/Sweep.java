package dev.millrace.tune;

import java.time.Duration;
import java.util.Set;

/**
 * Checks {@code tune} against a trial of every size, on real threads. It takes minutes and needs a
 * quiet machine, so it is run by hand, after a build of the tests. Arguments choose loads by name.
 *
 * <pre>
 * java -cp benchmarks/target/benchmarks.jar:tune/target/test-classes dev.millrace.tune.Sweep
 * </pre>
 */
final class Sweep {
  private static final long MS = 1_000_000;
  private static final int TRIALS_A_SIZE = 3;

  private Sweep() {}

  public static void main(String[] args) throws Exception {
    Set<String> loads = Set.of(args);
    boolean held = check(loads, "CPU-bound", MS, 0, new Traffic(900, 1, 100 * MS), 20);
    held &= check(loads, "blocking", MS / 5, 5 * MS, new Traffic(2_000, 1, 100 * MS), 20);
    held &= check(loads, "bursty", MS / 10, 5 * MS, new Traffic(600, 4, 100 * MS), 25);
    System.exit(held ? 0 : 1);
  }

  private static boolean check(
      Set<String> loads, String name, long cpu, long blocked, Traffic traffic, int millis)
      throws Exception {
    if (!loads.isEmpty() && !loads.contains(name)) {
      return true;
    }
    Job job = new DescribedJob(cpu, blocked, 0);
    Goal goal =
        new Goal(
            traffic, millis * MS, 1.25, 2_000, Runtime.getRuntime().availableProcessors(), null);
    Tuning tuning = new Tuner(goal, Duration.ofMinutes(2)).tune(job, null, System.err::println);
    Recommendation choice = tuning.recommendation;
    if (choice == null || choice.threadsWithoutHeadroom() == null) {
      System.out.println(name + ": " + tuning.text());
      return false;
    }
    int smallest = 1;
    while (smallest < 100 && !meets(job, goal, Sizing.fixed(smallest, 1_000_000), traffic)) {
      smallest++;
    }
    boolean meets = meets(job, goal, choice.sizing(), traffic);
    boolean meetsWithHeadroom = meets(job, goal, choice.sizing(), goal.withHeadroom());
    int bare = choice.threadsWithoutHeadroom();
    System.out.printf(
        "%s: recommended %s; meets the goal: %s, and with headroom: %s; before headroom %d, sweep %d%n",
        name, choice.sizing(), meets, meetsWithHeadroom, bare, smallest);
    return meets && Math.abs(bare - smallest) <= Math.max(1, smallest / 4);
  }

  /** Takes the verdict of most trials. One that is far off needs no repeat. */
  private static boolean meets(Job job, Goal goal, Sizing sizing, Traffic traffic)
      throws Exception {
    int met = 0;
    for (int i = 0; i < TRIALS_A_SIZE; i++) {
      TrialPlan plan =
          new TrialPlan(
              TrialPlan.Purpose.CURVE,
              sizing,
              traffic,
              null,
              goal.p99Nanos(),
              400 * MS,
              3_200 * MS,
              goal.p99Nanos(),
              1_000 + i);
      Trial trial = new PoolTrialRunner(job).run(plan);
      System.err.println(TrialTable.line(trial));
      if (trial.share(trial.missed()) > 0.5) {
        return false;
      }
      met += trial.met() ? 1 : 0;
    }
    return 2 * met > TRIALS_A_SIZE;
  }
}
