package dev.ranksum.model.sample;

import dev.ranksum.model.metric.Measured;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * What a series of launches gave.
 *
 * @param base present if another revision was launched in turns
 * @param shared whether other cases ran at the same time
 * @param disturbed the positions of the samples that other work disturbed
 * @param notes what the readers warn of
 * @param leftOut what the readers recognised and do not read
 */
public record Sampled(
    Measured own,
    Optional<Base> base,
    boolean shared,
    List<Integer> disturbed,
    Set<String> notes,
    List<String> leftOut) {
  /** With the base's commit as its {@code id}, or a hash of its files. */
  public record Base(String id, Measured measured) {}

  public static Sampled of(Measured own) {
    return new Sampled(own, Optional.empty(), false, List.of(), Set.of(), List.of());
  }

  public Sampled beside(String id, Measured measured) {
    return new Sampled(own, Optional.of(new Base(id, measured)), shared, disturbed, notes, leftOut);
  }

  public Sampled with(Measured other) {
    return new Sampled(other, base, shared, disturbed, notes, leftOut);
  }

  /** The same launches, with other metrics on both sides. */
  public Sampled with(Measured other, Function<Measured, Measured> ofBase) {
    return base.map(one -> with(other).beside(one.id(), ofBase.apply(one.measured())))
        .orElseGet(() -> with(other));
  }
}
