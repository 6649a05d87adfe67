/** What every command of {@code benchmarks.jar} shares: its errors, exit codes and times. */
@NullMarked
package dev.millrace.toolkit.cli;

import org.jspecify.annotations.NullMarked;
