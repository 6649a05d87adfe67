/** A thread pool and a blocking queue that stand in for the JDK's. */
module dev.millrace {
  requires static com.google.errorprone.annotations;
  requires static org.jspecify;

  exports dev.millrace;
  exports dev.millrace.policy;
}
