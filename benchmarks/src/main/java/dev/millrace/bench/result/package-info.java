/** Reads a run folder back, and works out what its forks do and do not show. */
@NullMarked
package dev.millrace.bench.result;

import org.jspecify.annotations.NullMarked;
