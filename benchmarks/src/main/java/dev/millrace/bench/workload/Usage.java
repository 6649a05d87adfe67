package dev.millrace.bench.workload;

/** CPU time and heap allocation. */
record Usage(long cpuNanos, long bytes) {
  static final Usage NONE = new Usage(0, 0);

  Usage plus(Usage other) {
    return new Usage(cpuNanos + other.cpuNanos, bytes + other.bytes);
  }

  Usage minus(Usage other) {
    return new Usage(cpuNanos - other.cpuNanos, bytes - other.bytes);
  }
}
