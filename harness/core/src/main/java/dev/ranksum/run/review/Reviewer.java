package dev.ranksum.run.review;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.ranksum.experiment.Lab;
import dev.ranksum.model.Project;
import dev.ranksum.model.field.FieldComparer;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.review.GateChange;
import dev.ranksum.model.review.Review;
import dev.ranksum.model.review.Since;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.model.spec.SuiteTest;
import dev.ranksum.run.base.Base;
import dev.ranksum.run.cases.Bases;
import dev.ranksum.run.plan.Listings;
import dev.ranksum.run.plan.Plan;
import dev.ranksum.vcs.Git;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Reviews a run that has ended.
 *
 * @param scratch a folder for the logs of the base's launches
 */
public record Reviewer(Plan plan, Lab lab, Bases bases, FieldComparer fields, Path scratch) {
  public Review of(List<CaseResult> results) throws IOException {
    Project project = plan.options().project();
    Git git = new Git(project.root());
    Optional<Base> against = bases.against();
    List<GateChange> gates = List.of();
    if (against.isPresent()) {
      // The gates are those at the fork. What the base has added since was not removed by this
      // change.
      gates =
          new GateReview(
                  plan,
                  new BaseLauncher(
                      lab, bases.fork().map(this::withItsTests).orElse(against.get()), scratch),
                  fields)
              .of(results);
    }
    Map<String, CaseResult> red =
        results.stream()
            .filter(result -> result.verdict().isRed())
            .collect(toMap(CaseResult::id, result -> result));
    Map<String, Since> since = new HashMap<>();
    if (!red.isEmpty()) {
      SinceReference references = new SinceReference(project, bases);
      for (Case wanted : plan.selected()) {
        CaseResult result = red.get(wanted.id().toString());
        if (result != null) {
          references.of(wanted, result).ifPresent(found -> since.put(result.id(), found));
        }
      }
    }
    boolean hasPlaces = !red.isEmpty() || !gates.isEmpty() || !plan.mistakes().isEmpty();
    return new Review(
        plan.options().against().orElse(""),
        gates,
        since,
        hasPlaces ? git.prefix() : "",
        bases.reach().map(finder -> finder.result(plan.all().size())));
  }

  /** The fork's suite is only built if the base's tests are not today's. */
  private Base withItsTests(Base fork) {
    Base base = bases.against().orElseThrow();
    if (fork.equals(base)) {
      return base;
    }
    Set<CaseId> edited =
        plan.all().stream()
            .filter(ours -> ours.test().isPresent())
            .collect(toMap(ours -> ours.id().withoutTest(), ours -> ours, (first, next) -> first))
            .values()
            .stream()
            .filter(
                ours ->
                    !definitions(plan.testsOf(ours), ours)
                        .equals(definitions(base.testsBeside(ours), ours)))
            .map(ours -> ours.id().withoutTest())
            .collect(toSet());
    Listings listings = new Listings(lab, scratch);
    return new Base(
        fork.checkout(),
        plan.options(),
        suite -> (edited.contains(suite.id().withoutTest()) ? listings : plan).testsOf(suite));
  }

  private static Map<String, List<Object>> definitions(
      Optional<Map<String, SuiteTest>> tests, Case suite) {
    return tests.orElse(Map.of()).values().stream()
        .collect(toMap(SuiteTest::name, test -> test.definition(suite.preparation().anywhere())));
  }
}
