/**
 * Statistics, timing, alarms and JMX. {@link dev.millrace.observe.TaskRecorder} records what tasks
 * do, and {@link dev.millrace.observe.PoolObserver} reports it. With every option off, a task that
 * succeeds pays for none of it.
 */
@NullMarked
package dev.millrace.observe;

import org.jspecify.annotations.NullMarked;
