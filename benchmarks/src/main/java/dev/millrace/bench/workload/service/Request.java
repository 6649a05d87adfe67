package dev.millrace.bench.workload.service;

/**
 * One caller's task, as it is planned.
 *
 * @param arrival in seconds from the start of the first phase
 * @param calmSeconds how long it takes while the dependency is well
 */
record Request(double arrival, double calmSeconds) {}
