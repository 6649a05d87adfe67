/** Gives further rounds to the ratios that are not yet precise enough. */
@NullMarked
package dev.millrace.bench.sampling;

import org.jspecify.annotations.NullMarked;
