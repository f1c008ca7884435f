package dev.ranksum.baseline;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.model.baseline.Approval;
import dev.ranksum.model.baseline.Provenance;
import dev.ranksum.model.baseline.Scope;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.text.FileName;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The files that an approval of one case may change.
 *
 * @param elsewhere those of other testbeds that still have a former name
 */
record CaseFiles(Draft portable, Draft onTestbed, List<Draft> elsewhere) {
  /**
   * Reads them.
   *
   * @throws InputException if one is damaged, or is not what the run was judged against
   */
  static CaseFiles of(
      Project project, CaseResult result, Approval approval, Function<String, Claim> claims)
      throws IOException {
    BaselineStore store = new BaselineStore(project);
    // The scenarios may have changed since the run.
    List<String> ids =
        Stream.concat(
                Stream.of(result.id()),
                result.formerIds().stream()
                    .filter(id -> mayBeFormer(claims.apply(FileName.of(id)))))
            .toList();
    Scope testbed = new Scope.Testbed(requireNonNullElse(result.execution().testbed(), ""));
    List<Draft> own = new ArrayList<>();
    for (Scope scope : List.of(new Scope.Portable(), testbed)) {
      BaselineStore.Entry entry = store.read(ids, scope);
      if (!new Freshness(result, approval.run()).holdsFor(entry)) {
        throw new InputException(
            project.show(project.baselines().resolve(entry.file().path()))
                + " has changed since the run. Run again, so that the results are judged against it.");
      }
      own.add(new Draft(entry, approval, result.execution().ran()));
    }
    List<Draft> elsewhere =
        (ids.size() == 1 ? List.<Scope>of() : store.testbeds())
            .stream()
                .filter(scope -> !scope.equals(testbed) && !store.exists(result.id(), scope))
                .map(scope -> new Draft(store.read(ids, scope), approval, Provenance.UNKNOWN))
                .filter(draft -> !draft.isNew())
                .toList();
    return new CaseFiles(own.get(0), own.get(1), elsewhere);
  }

  private static boolean mayBeFormer(Claim claim) {
    return claim instanceof Claim.Renamed || claim instanceof Claim.Doubtful;
  }

  List<Draft> all() {
    return Stream.concat(Stream.of(portable, onTestbed), elsewhere.stream()).toList();
  }

  /** All that they say of one metric. */
  List<?> about(MetricKey key) {
    return List.of(portable.line(key), portable.allowance(key), onTestbed.line(key));
  }
}
