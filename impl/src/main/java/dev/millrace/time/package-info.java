/**
 * The times of tasks. Reading the clock costs more than queueing a task, so a busy pool reads it
 * for a sample of its tasks, and knows the others' times from a {@link
 * dev.millrace.time.CoarseClock}.
 */
@NullMarked
package dev.millrace.time;

import org.jspecify.annotations.NullMarked;
