/** What the benchmarks and {@code tune} share. It knows nothing of either. */
@NullMarked
package dev.millrace.toolkit;

import org.jspecify.annotations.NullMarked;
