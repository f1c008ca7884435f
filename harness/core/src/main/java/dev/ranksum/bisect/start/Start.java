package dev.ranksum.bisect.start;

import dev.ranksum.bisect.measure.Target;
import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.model.spec.Case;
import dev.ranksum.run.StandaloneListing;
import dev.ranksum.run.plan.DeclaredOption;
import dev.ranksum.run.plan.OptionTable;
import dev.ranksum.run.plan.OptionValues;
import dev.ranksum.run.plan.Plan;
import dev.ranksum.run.plan.RunOptions;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Suggestion;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Where a bisection begins.
 *
 * @param notes what was assumed
 */
public record Start(RunOptions options, String bad, List<CaseToSearch> leads, List<String> notes) {
  /**
   * Fills in what a request leaves open. Nothing is launched.
   *
   * @throws InputException if that cannot be known, or the request makes no sense
   */
  public static Start of(Request request) throws IOException {
    Ends ends = Ends.of(request);
    Optional<String> good = request.good().map(ends::good);
    Optional<LastFinding> last = LastFinding.of(request);
    Plan plan = plan(request, last);
    List<CaseToSearch> leads = new ArrayList<>();
    for (Case wanted : plan.selected().stream().filter(one -> !one.awaitsListing()).toList()) {
      if (last.isPresent() && last.get().result().id().equals(wanted.id().toString())) {
        List<String> goods =
            good.isPresent() ? List.of(good.get()) : last.get().goods(request.project(), ends);
        if (goods.isEmpty()) {
          throw new InputException(
              "the baseline of "
                  + wanted.id()
                  + " is in no commit of this history. Name a commit that was good: --good REF.");
        }
        leads.add(0, new CaseToSearch(wanted, last.get().metric().map(Target::of), goods));
      }
      good.map(commit -> new CaseToSearch(wanted, Optional.empty(), List.of(commit)))
          .filter(lead -> !leads.contains(lead))
          .ifPresent(leads::add);
    }
    if (leads.isEmpty()) {
      throw new InputException(
          "the last run has no "
              + request
                  .metric()
                  .map(glob -> "baseline for " + Words.quoted(glob.text()))
                  .orElse("finding")
              + (request.cases().isEmpty() ? "" : " in that case")
              + " to start from. Run the scenarios first, or name a commit that was good: --good REF.");
    }
    return new Start(plan.options(), ends.bad(), leads, ends.notes());
  }

  /** Unless options say otherwise, it uses the runtime and the testbed of the last run. */
  private static Plan plan(Request request, Optional<LastFinding> last) throws IOException {
    Project project = request.project();
    List<String> filters =
        request.cases().isEmpty()
            ? last.map(finding -> Glob.literal(finding.result().id())).stream().toList()
            : request.cases().stream().map(Glob::text).toList();
    OptionValues values =
        new OptionValues(
            option -> {
              List<String> typed =
                  option.equals(OptionTable.FILTER) ? filters : request.values().texts(option);
              return typed.isEmpty() && last.isPresent() ? last.get().given(option) : typed;
            },
            DeclaredOption::flag);
    List<Path> elsewhere =
        last
            .map(finding -> project.root().resolve(finding.result().execution().file()))
            .filter(file -> !file.startsWith(project.scenarios()) && Files.exists(file))
            .stream()
            .toList();
    Plan plan =
        StandaloneListing.of(Plan.of(new RunOptions(project, elsewhere, values, List.of(), null)));
    if (plan.selected().stream().allMatch(Case::awaitsListing)) {
      String wanted = String.join(", ", filters);
      throw new InputException(
          !plan.problems().isEmpty()
              ? plan.problems().get(0).message()
              : wanted.isEmpty()
                  ? "no case is selected. \"ranksum list\" shows them."
                  : "no case matches "
                      + Words.quoted(wanted)
                      + ". "
                      + Suggestion.among(
                          wanted, plan.all().stream().map(one -> one.id().toString()).toList()));
    }
    return plan;
  }
}
