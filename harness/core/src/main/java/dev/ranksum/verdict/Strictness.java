package dev.ranksum.verdict;

import dev.ranksum.model.field.Norm;
import dev.ranksum.model.metric.Band;
import java.util.Optional;
import java.util.Set;

/**
 * How closely the tolerance rules hold one metric.
 *
 * @param ownBand whether the band holds however small a part of the run the region is
 * @param named whether a rule names it, which gates it even if its format does not
 * @param gate what a rule says outright
 * @param place where the rule that gives the band stands; empty for the usual band
 */
public record Strictness(
    Band band,
    Norm norm,
    boolean ownBand,
    boolean allowsNothing,
    boolean named,
    Optional<Boolean> gate,
    Set<String> sameAcross,
    Optional<String> place) {}
