package dev.ranksum.verdict.rule;

import dev.ranksum.model.Defaults;
import dev.ranksum.model.field.Difference;
import dev.ranksum.model.field.Field;
import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Judges an array cell by cell. Every repetition must pass. */
final class FieldRule implements Rule {
  @Override
  public double usualBand() {
    return Defaults.RESULT_BAND;
  }

  @Override
  public Optional<Reason> caveat(Candidate candidate) {
    return Variation.of(candidate.metric(), candidate.band(), candidate.fields())
        .map(Reason.class::cast);
  }

  @Override
  public Ruling judge(Candidate candidate, Reference reference) {
    Optional<Field> approved = reference.metric().field();
    if (approved.isEmpty()) {
      return Ruling.unsized(
          Verdict.CHANGED,
          candidate.samples().median(),
          new Reason.FieldDiffers(
              new Difference.OtherShape(
                  "", "()", candidate.metric().fields().get(0).summary().shape()),
              Optional.empty()));
    }
    FieldTest.Outcome worst =
        candidate.fields().worstOf(approved.get(), candidate.metric().fields());
    Difference difference = worst.difference();
    Stream<Reason> differs =
        difference instanceof Difference.None
            ? Stream.empty()
            : Stream.of(new Reason.FieldDiffers(difference, Optional.empty()));
    return new Ruling(
        difference.passes()
            ? Verdict.PASSED
            : difference instanceof Difference.Unavailable ? Verdict.MISSING : Verdict.CHANGED,
        worst.field().summary().sizes().rms(),
        Double.NaN,
        Double.NaN,
        Stream.concat(differs, caveat(candidate).stream()).toList());
  }

  /** The base stands in for a reference that is not at hand. */
  @Override
  public boolean wantsSecondOpinion(Ruling ruling) {
    return ruling.verdict() != Verdict.CHANGED;
  }

  @Override
  public Optional<Ruling> crossCheck(
      Candidate candidate, Reference stored, Ruling ruling, Reference base) {
    if (ruling.verdict() == Verdict.MISSING) {
      Ruling instead = judge(candidate, base);
      // A change that approved another answer can only be held to that.
      return stored.approvedByChange() && instead.verdict().isRed()
          ? Optional.empty()
          : Optional.of(instead.and(ruling.reasons().get(0)));
    }
    if (stored.approvedByChange()
        || base.allowance().isPresent()
        || base.metric().field().isEmpty()
        || candidate
            .fields()
            .worstOf(stored.metric().field().orElseThrow(), List.of(base.metric().field().get()))
            .difference()
            .passes()) {
      return Optional.empty();
    }
    return Optional.of(judge(candidate, base).and(new Reason.DiffersFromBase()))
        .filter(worse -> worse.verdict().isRed());
  }
}
