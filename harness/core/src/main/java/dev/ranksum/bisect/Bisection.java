package dev.ranksum.bisect;

import dev.ranksum.bisect.measure.Bench;
import dev.ranksum.bisect.measure.Workshop;
import dev.ranksum.bisect.outcome.BisectReport;
import dev.ranksum.bisect.outcome.Conclusion;
import dev.ranksum.bisect.outcome.Findings;
import dev.ranksum.bisect.start.Lead;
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

/** One invocation of {@code bisect}: its leads in turn, and then the report. */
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
    session = new Session(new Journal(start, request), listener);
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
    // A folder of its own each time: a scheduler's runtime would take what it finds there for its
    // own builds.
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
        Findings findings =
            follow(
                new Workshop(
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

  /** The first lead whose ends differ; else the one that explains the most. */
  private Findings follow(Workshop workshop) throws IOException {
    List<Findings> fruitless = new ArrayList<>();
    List<InputException> misfits = new ArrayList<>();
    for (Lead lead : start.leads()) {
      for (String good : lead.goods()) {
        try (Bench bench = new Bench(workshop, lead.wanted())) {
          Findings findings =
              new Pursuit(session, bench, request, lead, good, start.bad()).follow();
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
        .min(Comparator.comparing(Findings::outcome))
        .orElseThrow(() -> misfits.get(0));
  }
}
