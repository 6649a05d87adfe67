/**
 * Scheduled tasks, their queue and their policies. {@link dev.millrace.timer.DeadlineIndex} orders
 * them, and {@link dev.millrace.timer.TimerQueue} lets one worker at a time wait for the first.
 */
@NullMarked
package dev.millrace.timer;

import org.jspecify.annotations.NullMarked;
