package dev.millrace.bench.workload;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Enters a JMH benchmark method in the suite. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Case {
  /** Returns {@code workload.variant}: its name on the command line and in run folders. */
  String id();

  /** Returns one line on what one operation is. */
  String about();

  /** Returns whether the {@code quick} preset runs it. */
  boolean quick() default false;

  /** Returns whether {@code quick} enters the baseline twice here. */
  boolean noiseControl() default false;

  /** Returns false if the case itself fixes how long it takes, so that only its costs count. */
  boolean timed() default true;
}
