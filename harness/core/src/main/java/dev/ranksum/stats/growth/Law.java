package dev.ranksum.stats.growth;

import java.util.List;

/**
 * How a series grows, and what that makes of it at a target.
 *
 * @param lead the factors of the term that is largest at the target
 * @param low the least that any law gives which fits about as well
 * @param firm the least that the series could give if it had jittered otherwise
 */
public record Law(List<Term> terms, List<Factor> lead, double value, double low, double firm) {}
