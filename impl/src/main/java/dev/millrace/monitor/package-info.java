/** What an operator reads from a running pool: statistics, alarms, its diagnosis and its MXBean. */
@NullMarked
package dev.millrace.monitor;

import org.jspecify.annotations.NullMarked;
