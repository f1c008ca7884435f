package dev.ranksum.verdict.rule;

import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.metric.Definition;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.verdict.Policy;
import org.jspecify.annotations.Nullable;

/** A metric beside its baseline, and what it is to be judged as. */
public record Match(
    Metric metric,
    @Nullable BaselineMetric stored,
    Definition definition,
    Policy policy,
    boolean gated) {}
