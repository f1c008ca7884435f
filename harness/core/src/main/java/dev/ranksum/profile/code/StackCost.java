package dev.ranksum.profile.code;

import java.util.List;

/**
 * What was counted with one stack.
 *
 * @param stack the innermost frame first
 * @param grows whether it went on rising for as long as the program worked
 */
public record StackCost(List<Place> stack, double value, boolean grows) {
  public StackCost(List<Place> stack, double value) {
    this(stack, value, false);
  }
}
