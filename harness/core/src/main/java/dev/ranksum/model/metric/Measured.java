package dev.ranksum.model.metric;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * All that the launches of one case gave.
 *
 * @param completeSources the formats that list every call, so that what they do not list is zero
 * @param runTimes for each profile format, the seconds that the program ran
 */
public record Measured(
    int repetitions,
    List<Metric> metrics,
    Set<String> completeSources,
    Map<String, Double> runTimes) {}
