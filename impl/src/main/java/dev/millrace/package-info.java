/**
 * {@link dev.millrace.MillraceExecutor} and {@link dev.millrace.MillraceScheduler}, drop-ins for
 * the JDK's thread pool and scheduler; {@link dev.millrace.MillraceQueue}, the queue that makes the
 * pool fast; and {@link dev.millrace.MillraceExecutors}, which makes each kind of pool with bounds.
 */
@NullMarked
package dev.millrace;

import org.jspecify.annotations.NullMarked;
