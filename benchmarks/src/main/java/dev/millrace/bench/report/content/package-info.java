/** Decides what a report says. Every sentence comes from the inputs. */
@NullMarked
package dev.millrace.bench.report.content;

import org.jspecify.annotations.NullMarked;
