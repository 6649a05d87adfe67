/** jcstress races on the pool. The actors run the workers, since a state may start no thread. */
@NullMarked
package dev.millrace.stress.pool;

import org.jspecify.annotations.NullMarked;
