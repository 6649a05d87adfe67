/** Metrics for Micrometer, which is an optional dependency: only this package needs it. */
@NullMarked
package dev.millrace.micrometer;

import org.jspecify.annotations.NullMarked;
