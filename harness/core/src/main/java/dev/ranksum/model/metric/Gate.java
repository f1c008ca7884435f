package dev.ranksum.model.metric;

/** When a metric counts towards its case's verdict, unless a tolerance rule says otherwise. */
public enum Gate {
  ALWAYS,
  /**
   * An exclusive time in a profile: when its region has a share of the run time that is not
   * negligible.
   */
  BY_SHARE,
  /**
   * An inclusive time in a profile: when it covers most of the run, since it repeats the regions
   * beneath it.
   */
  BY_MAJOR_SHARE,
  /** When a tolerance rule names it. */
  WHEN_NAMED
}
