package dev.ranksum.run.cases;

import dev.ranksum.baseline.BaselineStore;
import dev.ranksum.model.Project;
import dev.ranksum.model.spec.Case;
import dev.ranksum.run.plan.Plan;
import dev.ranksum.run.plan.Timing;
import dev.ranksum.text.FileName;
import dev.ranksum.vcs.Checkouts;
import dev.ranksum.vcs.Fingerprints;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a run's cases are held to.
 *
 * @param testbedsByCase for each case that has timings, by {@link FileName}, their testbeds
 * @param against the revision that {@code --against} names
 * @param confirm whether a suspected slowdown is settled beside the approved revision
 */
public record Bases(
    BaselineStore store,
    Map<String, List<String>> testbedsByCase,
    Checkouts checkouts,
    Optional<Checkouts.Checkout> against,
    boolean confirm,
    Fingerprints fingerprints) {
  /** Checks out what {@code --against} names, into {@code scratch}. */
  public static Bases of(Plan plan, Path scratch) throws IOException {
    Project project = plan.options().project();
    Timing timing = plan.options().timing();
    BaselineStore store = new BaselineStore(project);
    Checkouts checkouts = new Checkouts(project, scratch.resolve("revisions"));
    String against = timing.against();
    return new Bases(
        store,
        store.testbedsByCase(),
        checkouts,
        against == null || plan.selected().isEmpty()
            ? Optional.empty()
            : Optional.of(checkouts.named(against)),
        timing.confirm(),
        new Fingerprints());
  }

  /** The testbeds on which a case has a baseline. */
  List<String> testbedsOf(Case wanted) {
    return testbedsByCase.getOrDefault(FileName.of(wanted.id().toString()), List.of());
  }

  /** Whether any timing of a case can be held to something, and so raise a false alarm. */
  boolean canJudgeTimingsOf(Case wanted) {
    return against.isPresent() || !testbedsOf(wanted).isEmpty();
  }
}
