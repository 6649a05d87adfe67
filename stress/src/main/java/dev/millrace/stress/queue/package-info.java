/** jcstress races on the queue. Each has two actors, so that two cores can run it. */
@NullMarked
package dev.millrace.stress.queue;

import org.jspecify.annotations.NullMarked;
