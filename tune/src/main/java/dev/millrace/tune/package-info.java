/**
 * Finds a pool's size by measurement. {@code QueueingModel} says where to look, {@code Search}
 * chooses the trials, and a {@code TrialRunner} runs them. Times are in nanoseconds, and rates are
 * per second.
 *
 * <p>The method has five steps:
 *
 * <ol>
 *   <li>Little's law gives the fewest threads that can keep up, and Erlang's C formula the size to
 *       try first.
 *   <li>Trials go up from there in growing steps, and then bisect. Each has a new pool and new
 *       arrivals, which are sent on schedule whatever the pool does. A size meets the goal if it
 *       keeps up, and at most 1% of tasks are late, rejected, failed or unfinished. A narrow miss
 *       just below the choice gets a second trial.
 *   <li>Fresh trials, twice as long, confirm the very limits that are printed, with headroom and
 *       without.
 *   <li>What is left of the budget goes to the comparison, the rate limit and the size without
 *       headroom, in that order.
 *   <li>The user's current pool comes last, in time that was kept for it.
 * </ol>
 *
 * <p>{@code SearchTest} checks the search against a simulated queue and the exact figures for
 * M/M/c. {@code Sweep}, among the tests, checks it against a real trial of every size.
 */
@NullMarked
package dev.millrace.tune;

import org.jspecify.annotations.NullMarked;
