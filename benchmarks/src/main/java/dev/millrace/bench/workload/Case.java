package dev.millrace.bench.workload;

import dev.millrace.bench.contender.Ability;
import dev.millrace.bench.contender.Family;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Enters a JMH benchmark method in the suite. A plug-in gives only {@link #id}, {@link #about} and
 * {@link #needs}.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Case {
  /** Returns {@code workload.variant}: its name on the command line and in run folders. */
  String id();

  /** Returns its place in runs and reports: lower comes first. */
  int order() default Integer.MAX_VALUE;

  /**
   * Returns one line on what one operation is. In it, {workers}, {submitters}, {task} and {burst}
   * stand for those sizes.
   */
  String about();

  /** Returns the kind of pool that it is for. */
  String family() default Family.GENERAL;

  /** Returns what counts as its result. */
  Score score() default Score.TIME;

  /** Returns what a pool must be able to do to take part. */
  Ability[] needs() default {};

  /** Returns whether its pool has far more workers than there are cores, and not one for each. */
  boolean wide() default false;

  /** Returns how many submitters it has for each core, if that is more than JMH's threads. */
  int submittersPerCore() default 0;

  /** Returns how long a task takes. */
  long taskNanos() default 0;

  /** Returns how its tasks spend that time. */
  Tasks tasks() default Tasks.OWN;

  /** Returns what {@code --sweep} may vary. A quantity that its name fixes is not among them. */
  Quantity[] takes() default {};

  /** Returns how widely the presets run it. */
  Reach reach() default Reach.CLOSEST_PEERS;

  /** Returns whether it is measured only if the user names it. */
  boolean onlyIfNamed() default false;

  /** Returns the contenders that {@code full} adds here to the closest peers. */
  String[] guests() default {};

  /** Returns the contenders that would need minutes for one fork, and are listed as unable. */
  String[] tooSlow() default {};

  /** Returns {@code quantity=value} for each series of cases that varies that quantity alone. */
  String[] sweeps() default {};

  /**
   * Returns how many of JMH's iterations make one turn. With 0 the forks run one after another, as
   * they must where a pool holds a large heap or has timers running.
   */
  int iterationsPerTurn() default 1;

  /**
   * Returns how often its operation has changed. Scores of different revisions are not compared.
   */
  int revision() default 0;

  /** Returns about how long one fork takes, for the estimate that a run starts with. */
  int millis() default 3_100;
}
