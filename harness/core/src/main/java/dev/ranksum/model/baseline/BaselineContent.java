package dev.ranksum.model.baseline;

/** All that one baseline file says. */
public record BaselineContent(String caseId, Scope scope, Approval approved, Baseline.Part part) {}
