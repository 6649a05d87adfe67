package dev.millrace.bench.run;

import java.util.List;

/**
 * A case and the contenders entered in it.
 *
 * @param id the case's name
 * @param benchmark the qualified name of its JMH benchmark
 * @param about one line on what one operation is
 * @param timed whether its time says anything about the pool
 * @param contenders their ids
 */
public record Lineup(
    String id, String benchmark, String about, boolean timed, List<String> contenders) {}
