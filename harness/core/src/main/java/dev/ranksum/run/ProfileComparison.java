package dev.ranksum.run;

import dev.ranksum.collect.StoredProfile;
import dev.ranksum.explain.Cautions;
import dev.ranksum.explain.Explanation;
import dev.ranksum.explain.Movement;
import dev.ranksum.field.StoredFields;
import dev.ranksum.field.store.Archive;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.Defaults;
import dev.ranksum.model.Project;
import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.Execution;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.review.Review;
import dev.ranksum.model.sample.Sampled;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.model.spec.Tolerance;
import dev.ranksum.profile.reduce.Samples;
import dev.ranksum.run.plan.Gating;
import dev.ranksum.run.publish.Destination;
import dev.ranksum.run.publish.Publication;
import dev.ranksum.run.publish.RunFolder;
import dev.ranksum.text.Words;
import dev.ranksum.verdict.Approved;
import dev.ranksum.verdict.Criteria;
import dev.ranksum.verdict.Evidence;
import dev.ranksum.verdict.Verdicts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Judges profiles that already exist, as one case whose baseline is the old side.
 *
 * @param before one path for each repetition
 */
public record ProfileComparison(
    Project project,
    List<Path> before,
    List<Path> after,
    Settings settings,
    List<Tolerance> tolerances,
    Gating gating,
    Destination destination) {
  private static final String ID = "compare";

  public RunResult run(Observer observer) throws IOException {
    List<StoredProfile> oldSide = open(before);
    List<StoredProfile> newSide = open(after);
    try (Publication publication = new Publication(project, destination, RunFolder.newId())) {
      List<String> warnings = new ArrayList<>();
      List<CaseResult> cases = List.of(judge(oldSide, newSide, warnings::addAll));
      return publication.publish(
          new Publication.Content(
              RunResult.Origin.COMPARE,
              List.of(),
              cases,
              gating.objections(cases),
              warnings,
              List.of(),
              Review.NONE,
              Optional.empty()),
          observer::published);
    }
  }

  private CaseResult judge(
      List<StoredProfile> oldSide, List<StoredProfile> newSide, Consumer<Set<String>> notes)
      throws IOException {
    Execution execution =
        Execution.none("", Words.some(after, 3) + " against " + Words.some(before, 3));
    try (StoredFields fields = new StoredFields(Archive.IN_PLACE, Optional.empty())) {
      Criteria criteria =
          new Criteria(ID, tolerances, gating.kinds(), fields, Defaults.FALSE_ALARM_RATE);
      Approved old = Approved.of(measure(oldSide, notes));
      List<MetricResult> metrics =
          new Evidence(Sampled.of(measure(newSide, notes)), old, criteria).verdicts();
      notes.accept(new LinkedHashSet<>(Cautions.of(metrics, metric -> false)));
      List<String> added =
          metrics.stream()
              .filter(metric -> metric.gated() && metric.verdict() == Verdict.NEW)
              .map(Movement::subject)
              .distinct()
              .toList();
      if (!added.isEmpty()) {
        notes.accept(
            Set.of("not compared, since only the new side has it: " + Words.some(added, 10) + "."));
      }
      return Explanation.of(Verdicts.ofCase(metrics), metrics, List.of())
          .toResult(ID, after.size(), execution, List.of());
    } catch (CaseFailure e) {
      return CaseResult.unmeasured(ID, Verdict.FAILED, e.getMessage(), execution);
    }
  }

  private List<StoredProfile> open(List<Path> repetitions) throws IOException {
    List<StoredProfile> profiles = new ArrayList<>();
    for (Path path : repetitions) {
      profiles.add(StoredProfile.open(List.of(path), settings, project));
    }
    return profiles;
  }

  private static Measured measure(List<StoredProfile> repetitions, Consumer<Set<String>> notes)
      throws IOException {
    Samples samples = new Samples();
    for (StoredProfile profile : repetitions) {
      samples.add(List.of(profile.sampleToJudge()));
    }
    notes.accept(samples.notes());
    notes.accept(samples.leftOut());
    return samples.measuredWithRepeats();
  }
}
