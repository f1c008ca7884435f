package dev.ranksum.model.derived;

import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.spec.CaseId;
import java.util.Optional;

/**
 * The case that one result of another must agree with.
 *
 * @param metric empty if the peer lacks the result
 */
public record Peer(CaseId id, MetricKey key, Optional<Metric> metric) {}
