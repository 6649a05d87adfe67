/** The command line of {@code benchmarks.jar}. */
@NullMarked
package dev.millrace.bench.cli;

import org.jspecify.annotations.NullMarked;
