/** The pools under comparison, and the one factory that sets them up alike. */
@NullMarked
package dev.millrace.bench.contender;

import org.jspecify.annotations.NullMarked;
