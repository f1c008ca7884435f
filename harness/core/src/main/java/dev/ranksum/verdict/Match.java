package dev.ranksum.verdict;

import dev.ranksum.model.Definition;
import dev.ranksum.model.Metric;
import dev.ranksum.model.StoredMetric;
import org.jspecify.annotations.Nullable;

/** A metric beside its baseline, and what it is to be judged as. */
record Match(
    Metric metric,
    @Nullable StoredMetric stored,
    Definition definition,
    Policy policy,
    boolean gated) {}
