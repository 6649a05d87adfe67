/**
 * {@link dev.millrace.MillraceExecutor}, a drop-in for the JDK's thread pool, and {@link
 * dev.millrace.MillraceQueue}, the queue that makes it fast.
 */
@NullMarked
package dev.millrace;

import org.jspecify.annotations.NullMarked;
