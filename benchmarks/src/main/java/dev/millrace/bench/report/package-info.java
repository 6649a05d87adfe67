/** Turns results into something to read. */
@NullMarked
package dev.millrace.bench.report;

import org.jspecify.annotations.NullMarked;
