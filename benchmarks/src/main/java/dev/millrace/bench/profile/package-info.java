/** Runs one case under a sampling profiler, and says where its time went. */
@NullMarked
package dev.millrace.bench.profile;

import org.jspecify.annotations.NullMarked;
