/**
 * Statistics, timing, alarms and JMX, over the engine. {@link dev.millrace.observe.PoolObserver} is
 * the way in. With every option off, a task that succeeds pays for none of it.
 */
@NullMarked
package dev.millrace.observe;

import org.jspecify.annotations.NullMarked;
