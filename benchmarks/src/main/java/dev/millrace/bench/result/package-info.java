/** Reads run folders and JMH files, and works out what their forks do and do not show. */
@NullMarked
package dev.millrace.bench.result;

import org.jspecify.annotations.NullMarked;
