package dev.millrace.bench.workload;

/**
 * A {@link Case} and the JMH benchmark that measures it.
 *
 * @param id its name, as {@code workload.variant}
 * @param benchmark the qualified name of the benchmark method
 * @param about one line on what one operation is
 * @param quick whether the {@code quick} preset runs it
 * @param noiseControl whether {@code quick} enters the baseline twice here
 * @param timed whether its time says anything about the pool
 */
public record BenchmarkCase(
    String id, String benchmark, String about, boolean quick, boolean noiseControl, boolean timed) {

  /** Returns the name of the workload that this is a case of. */
  public String workload() {
    return id.substring(0, id.indexOf('.'));
  }

  /** Returns whether the name is that of this case or of its workload. */
  public boolean answersTo(String name) {
    return name.equals(id) || name.equals(workload());
  }
}
