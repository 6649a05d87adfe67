/** The parts of a report, and how they become HTML and Markdown. */
@NullMarked
package dev.millrace.bench.report.page;

import org.jspecify.annotations.NullMarked;
