/** Draws charts as SVG, and knows nothing of benchmarks. */
@NullMarked
package dev.millrace.toolkit.chart;

import org.jspecify.annotations.NullMarked;
