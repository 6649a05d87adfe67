/** The command line of {@code tune}. */
@NullMarked
package dev.millrace.tune.cli;

import org.jspecify.annotations.NullMarked;
