/** The parts of a report, and how they become HTML and Markdown. */
@NullMarked
package dev.millrace.toolkit.page;

import org.jspecify.annotations.NullMarked;
