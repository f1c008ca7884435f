package dev.ranksum.model.code;

/**
 * What whole stacks tell of one line's part of a metric.
 *
 * @param mark that of the {@link CodeLine}; empty for a function without lines
 * @param growing how much of it went on rising for as long as the program worked
 * @param caller the one that nearly all of it comes through, such as {@code at heat.c:73 in step};
 *     else empty
 */
public record Origin(String function, String mark, double growing, String caller) {}
