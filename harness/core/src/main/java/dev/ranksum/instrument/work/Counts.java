package dev.ranksum.instrument.work;

/** What was counted, as the three measures. All are whole numbers. */
record Counts(long instructions, long misses, long cycles) {
  static final Counts NONE = new Counts(0, 0, 0);

  /**
   * What an access costs that the first level of the cache serves, the last level, or the memory.
   */
  private static final long FIRST_LEVEL = 1;

  private static final long LAST_LEVEL = 5;
  private static final long MEMORY = 35;

  /** From accesses, those that missed the first level, and those that missed the last too. */
  static Counts of(long instructions, long dataAccesses, long misses, long lastMisses) {
    return new Counts(
        instructions,
        misses,
        FIRST_LEVEL * (instructions + dataAccesses - misses)
            + LAST_LEVEL * (misses - lastMisses)
            + MEMORY * lastMisses);
  }

  Counts times(double share) {
    return new Counts(
        Math.round(instructions * share), Math.round(misses * share), Math.round(cycles * share));
  }

  /** Each measure's part of this, in the proportion that a part has of a whole. */
  Counts share(Counts part, Counts whole) {
    return new Counts(
        share(instructions, part.instructions, whole.instructions),
        share(misses, part.misses, whole.misses),
        share(cycles, part.cycles, whole.cycles));
  }

  private static long share(long value, long part, long whole) {
    return part >= whole ? value : Math.round(value * ((double) part / whole));
  }

  /** None falls below zero. */
  Counts less(Counts other) {
    return new Counts(
        Math.max(0, instructions - other.instructions),
        Math.max(0, misses - other.misses),
        Math.max(0, cycles - other.cycles));
  }

  Counts plus(Counts other) {
    return new Counts(
        instructions + other.instructions, misses + other.misses, cycles + other.cycles);
  }
}
