/** A thread pool, a scheduler and a blocking queue that stand in for the JDK's. */
@SuppressWarnings("requires-automatic") // Micrometer has no descriptor.
module dev.millrace {
  requires java.management;
  requires static com.google.errorprone.annotations;
  requires static jdk.jfr;
  requires static micrometer.core;
  requires static org.jspecify;

  exports dev.millrace;
  exports dev.millrace.micrometer;
  exports dev.millrace.monitor;
  exports dev.millrace.policy;
}
