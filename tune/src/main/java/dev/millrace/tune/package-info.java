/**
 * Finds a pool's size by measurement. {@code QueueingModel} says where to look, {@code Search}
 * chooses the trials, and a {@code TrialRunner} runs them. Times are in nanoseconds, and rates are
 * per second.
 */
@NullMarked
package dev.millrace.tune;

import org.jspecify.annotations.NullMarked;
