package dev.ranksum.model.sample;

/**
 * Why a machine counts as busy.
 *
 * @param share of its CPU time, or for a quota, of the launches' time
 */
public record Disturbance(Cause cause, double share) {
  public enum Cause {
    OTHER_PROCESSES,
    /** Other tenants of a virtual machine's host. */
    STEAL,
    QUOTA
  }
}
