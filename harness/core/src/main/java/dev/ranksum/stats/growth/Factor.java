package dev.ranksum.stats.growth;

import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;

/** A way to depend on one axis. They are listed from the slowest, and stored as their formulas. */
public enum Factor {
  INVERSE("1/n", 2, -1),
  INVERSE_SURFACE("n^(-2/3)", 6, -2.0 / 3),
  INVERSE_ROOT("n^(-1/2)", 6, -0.5),
  INVERSE_EDGE("n^(-1/3)", 6, -1.0 / 3),
  ONE("1", 1, 0),
  LOG("log n", 3, 0, Math::log),
  /** The levels of a tree, and how often a vector doubles. */
  LEVELS("ceil(log2 n)", 6, 0, Factor::levels),
  EDGE("n^(1/3)", 6, 1.0 / 3),
  ROOT("n^(1/2)", 4, 0.5),
  SURFACE("n^(2/3)", 4, 2.0 / 3),
  LINEAR("n", 1, 1),
  /** The room of a vector that doubles. */
  DOUBLING("2^ceil(log2 n)", 6, 0, n -> Math.pow(2, levels(n))),
  LINEAR_LOG("n log n", 2, 1, Math::log),
  LINEAR_LEVELS("n ceil(log2 n)", 6, 1, Factor::levels),
  FOUR_THIRDS("n^(4/3)", 6, 4.0 / 3),
  THREE_HALVES("n^(3/2)", 4, 1.5),
  FIVE_THIRDS("n^(5/3)", 8, 5.0 / 3),
  SQUARE("n^2", 1, 2),
  SQUARE_LOG("n^2 log n", 4, 2, Math::log),
  FIVE_HALVES("n^(5/2)", 8, 2.5),
  CUBE("n^3", 1, 3),
  CUBE_LOG("n^3 log n", 4, 3, Math::log),
  FOURTH("n^4", 2, 4),
  FIFTH("n^5", 4, 5),
  SIXTH("n^6", 4, 6);

  private final String formula;

  /** How many times rarer than a small whole power it is taken to be. */
  final double rarity;

  final double power;

  @SuppressWarnings("ImmutableEnumChecker") // Each is a pure function.
  private final DoubleUnaryOperator beside;

  Factor(String formula, double rarity, double power) {
    this(formula, rarity, power, n -> 1);
  }

  Factor(String formula, double rarity, double power, DoubleUnaryOperator beside) {
    this.formula = formula;
    this.rarity = rarity;
    this.power = power;
    this.beside = beside;
  }

  private static double levels(double n) {
    return Math.getExponent(Math.nextDown(n)) + 1;
  }

  public double at(double n) {
    return Math.pow(n, power) * beside.applyAsDouble(n);
  }

  /** Whether it is n, its square or the like. */
  boolean isWhole() {
    return power == Math.rint(power) && beside.applyAsDouble(1) == 1 && !isStepwise();
  }

  boolean isStepwise() {
    return this == LEVELS || this == DOUBLING || this == LINEAR_LEVELS;
  }

  /** This divided by n; empty if that is none of the list. */
  public Optional<Factor> perUnit() {
    double anywhere = 1000;
    return Stream.of(values())
        .filter(other -> Math.abs(other.at(anywhere) * anywhere / at(anywhere) - 1) < 1e-9)
        .findFirst();
  }

  @Override
  public String toString() {
    return formula;
  }
}
