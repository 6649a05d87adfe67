/** Plans a run, measures it one JVM at a time, and writes its folder. */
@NullMarked
package dev.millrace.bench.run;

import org.jspecify.annotations.NullMarked;
