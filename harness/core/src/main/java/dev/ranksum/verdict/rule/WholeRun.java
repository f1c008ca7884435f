package dev.ranksum.verdict.rule;

/**
 * The run that a region of a profile is part of.
 *
 * @param held whether the run's own time is gated, and has passed
 */
public record WholeRun(double seconds, boolean held) {}
