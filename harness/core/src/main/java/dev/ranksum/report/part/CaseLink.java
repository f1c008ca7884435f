package dev.ranksum.report.part;

/**
 * A case's name on the overview.
 *
 * @param link empty if the case is not of this run, and so has no page
 */
public record CaseLink(String id, String link) {}
