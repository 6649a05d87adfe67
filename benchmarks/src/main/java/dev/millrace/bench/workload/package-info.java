/**
 * What is measured. A workload is one JMH class with a {@code contender} parameter, whose benchmark
 * methods each carry a {@link dev.millrace.bench.workload.Case}. JMH's generated code is why those
 * classes and their states are public.
 */
@NullMarked
package dev.millrace.bench.workload;

import org.jspecify.annotations.NullMarked;
