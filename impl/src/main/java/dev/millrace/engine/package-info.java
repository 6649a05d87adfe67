/**
 * The pool without its public face. {@link dev.millrace.engine.Engine} admits tasks, {@link
 * dev.millrace.engine.WorkerStarter} starts threads, {@link dev.millrace.engine.Worker} runs tasks,
 * and {@link dev.millrace.engine.RunState} makes every transition. {@code docs/architecture.md}
 * gives the argument.
 */
@NullMarked
package dev.millrace.engine;

import org.jspecify.annotations.NullMarked;
