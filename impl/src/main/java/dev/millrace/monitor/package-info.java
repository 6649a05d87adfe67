/**
 * What an operator reads from a running pool: statistics, alarms, its diagnosis and its MXBean.
 *
 * <p>Every pool also writes events for Flight Recorder while a recording runs. {@code
 * dev.millrace.SlowTask} has the task's label, and a {@code threshold} of 100 ms by default. {@code
 * dev.millrace.Rejections} has the submitter's stack and the total so far. {@code
 * dev.millrace.Resize} has the change, and {@code dev.millrace.Alarm} the diagnosis. The library
 * also works on a runtime without {@code jdk.jfr}.
 */
@NullMarked
package dev.millrace.monitor;

import org.jspecify.annotations.NullMarked;
