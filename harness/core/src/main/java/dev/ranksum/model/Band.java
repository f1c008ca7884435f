package dev.ranksum.model;

/**
 * How far a metric may move: the wider of a share of the baseline and an amount in its base unit.
 */
public record Band(double relative, double absolute) {
  public double around(double baseline) {
    return Math.max(relative * Math.abs(baseline), absolute);
  }
}
