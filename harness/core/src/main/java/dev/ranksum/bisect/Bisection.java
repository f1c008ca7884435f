package dev.ranksum.bisect;

import dev.ranksum.bisect.measure.BisectContext;
import dev.ranksum.bisect.measure.RevisionComparer;
import dev.ranksum.bisect.outcome.BisectReport;
import dev.ranksum.bisect.outcome.Conclusion;
import dev.ranksum.bisect.outcome.SearchResult;
import dev.ranksum.bisect.start.CaseToSearch;
import dev.ranksum.bisect.start.Request;
import dev.ranksum.bisect.start.Start;
import dev.ranksum.experiment.Lab;
import dev.ranksum.field.StoredFields;
import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.run.Interruption;
import dev.ranksum.run.plan.ProjectReferences;
import dev.ranksum.run.publish.RunFolder;
import dev.ranksum.text.Words;
import dev.ranksum.vcs.Checkouts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** One invocation of {@code bisect}: it tries each candidate case, and then writes the report. */
public final class Bisection {
  /** What was found, and the page that shows it. */
  public record Concluded(Conclusion conclusion, Path page) {}

  private final Request request;
  private final Start start;
  private final Session session;
  private final BisectReport report;

  /**
   * Checks the request. Nothing is launched.
   *
   * @throws InputException if it cannot be carried out
   */
  public Bisection(Request request, BisectListener listener) throws IOException {
    this.request = request;
    start = Start.of(request);
    report = new BisectReport(request.project(), request.output());
    session = new Session(new AnswerJournal(start, request), listener);
  }

  /** Empty if it was interrupted. */
  public Optional<Concluded> run() throws IOException {
    Project project = request.project();
    if (session.journal().size() > 0) {
      session
          .listener()
          .begins(
              "Going on after "
                  + Words.count(session.journal().size(), "comparison")
                  + " of an interrupted bisection. To forget them: --restart");
    }
    // Each gets a new folder. In a used one, a scheduler's runtime would reuse the old builds.
    RunFolder folder = new RunFolder(project, RunFolder.newId());
    Lab lab = new Lab(project, folder.scratch(), session.listener());
    Interruption interruption =
        new Interruption(
            () -> {
              session.cancel();
              lab.cancel();
            });
    try (interruption;
        folder) {
      try (lab;
          StoredFields fields =
              new StoredFields(lab.archive(), Optional.of(ProjectReferences.of(project)))) {
        SearchResult findings =
            follow(
                new BisectContext(
                    start.options(),
                    lab,
                    new Checkouts(project, folder.scratch().resolve("revisions")),
                    fields,
                    folder.path()));
        Conclusion conclusion = new Conclusion(findings, start.notes(), session.visits());
        Path page = report.write(conclusion, folder.path(), lab.archive());
        session.journal().discard();
        return Optional.of(new Concluded(conclusion, page));
      } catch (RuntimeException e) {
        if (!session.isCancelled()) {
          throw e;
        }
        session.listener().interrupted();
        return Optional.empty();
      } finally {
        folder.discard();
      }
    }
  }

  /**
   * The result of the first candidate whose good and bad commits differ, or else the most
   * informative.
   */
  private SearchResult follow(BisectContext context) throws IOException {
    List<SearchResult> fruitless = new ArrayList<>();
    List<InputException> misfits = new ArrayList<>();
    for (CaseToSearch lead : start.leads()) {
      for (String good : lead.goods()) {
        try (RevisionComparer comparer = new RevisionComparer(context, lead.wanted())) {
          SearchResult findings =
              new CaseSearch(session, comparer, request, lead, good, start.bad()).follow();
          if (findings.trail().endsDiffer()) {
            return findings;
          }
          fruitless.add(findings);
        } catch (InputException lacksTheMetric) {
          misfits.add(lacksTheMetric);
        }
      }
    }
    return fruitless.stream()
        .min(Comparator.comparing(SearchResult::outcome))
        .orElseThrow(() -> misfits.get(0));
  }
}
