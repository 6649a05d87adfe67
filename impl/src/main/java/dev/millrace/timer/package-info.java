/**
 * Scheduled tasks and their queue. {@link dev.millrace.timer.DeadlineIndex} orders them, and {@link
 * dev.millrace.timer.TimerQueue} has workers take turns at waiting for the first.
 */
@NullMarked
package dev.millrace.timer;

import org.jspecify.annotations.NullMarked;
