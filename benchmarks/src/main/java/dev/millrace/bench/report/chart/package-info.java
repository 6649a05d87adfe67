/** Draws charts as SVG, and knows nothing of benchmarks. */
@NullMarked
package dev.millrace.bench.report.chart;

import org.jspecify.annotations.NullMarked;
