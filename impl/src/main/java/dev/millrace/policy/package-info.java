/** Small types that users pass to a pool, or read from it. */
@NullMarked
package dev.millrace.policy;

import org.jspecify.annotations.NullMarked;
