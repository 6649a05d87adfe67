/**
 * The mechanism behind the pool and the scheduler. {@link dev.millrace.engine.Engine} is the entry
 * point. An {@link dev.millrace.engine.AdmissionPolicy} decides where a task goes, a {@link
 * dev.millrace.engine.WorkQueue} stores it, and a {@link dev.millrace.engine.Worker} runs it.
 * {@link dev.millrace.engine.RunState} makes every change of phase. {@code docs/architecture.md}
 * explains why no task is lost.
 */
@NullMarked
package dev.millrace.engine;

import org.jspecify.annotations.NullMarked;
