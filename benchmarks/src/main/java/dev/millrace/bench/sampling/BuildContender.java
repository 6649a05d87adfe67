package dev.millrace.bench.sampling;

/**
 * A contender in one build.
 *
 * @param side 0 for this build, and 1 for the one that {@code --against} named
 * @param contender its id
 */
record BuildContender(int side, String contender) {}
