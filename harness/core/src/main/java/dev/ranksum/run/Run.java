package dev.ranksum.run;

import static java.util.Objects.requireNonNullElseGet;

import dev.ranksum.experiment.Experiment;
import dev.ranksum.experiment.Lab;
import dev.ranksum.experiment.side.CaseLog;
import dev.ranksum.explain.Movement;
import dev.ranksum.field.StoredFields;
import dev.ranksum.launch.runtimes.Runtimes;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.InputException;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Problem;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.result.Shard;
import dev.ranksum.model.result.Sharding;
import dev.ranksum.model.result.UncheckedAgreement;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.review.Review;
import dev.ranksum.model.spec.Case;
import dev.ranksum.run.cases.Bases;
import dev.ranksum.run.cases.CaseRunner;
import dev.ranksum.run.cases.FailFast;
import dev.ranksum.run.cases.JudgedCase;
import dev.ranksum.run.detach.Detachment;
import dev.ranksum.run.detach.Journal;
import dev.ranksum.run.plan.Listings;
import dev.ranksum.run.plan.Plan;
import dev.ranksum.run.plan.ProjectReferences;
import dev.ranksum.run.plan.RunOptions;
import dev.ranksum.run.publish.Publication;
import dev.ranksum.run.publish.RunFolder;
import dev.ranksum.run.review.Reviewer;
import dev.ranksum.run.shard.LocalEdits;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/** One invocation: its cases, and then the reports. */
public final class Run implements Closeable {
  private final Plan plan;
  private final Observer observer;
  private final Publication publication;
  private final Lab lab;
  private final Bases bases;
  private final Pipeline pipeline;
  private final Closeable interruption;
  private final StoredFields fields;
  private final Sharding.Edits edits;
  private final List<UncheckedAgreement> doubts = new ArrayList<>();
  private final List<CaseResult> results = new ArrayList<>();
  private final List<Problem> problemsOfCases = new ArrayList<>();
  private final List<String> warningsOfCases = new ArrayList<>();

  /**
   * Starts a run. Its suites are built, to list their tests.
   *
   * @throws InputException if its reports have no place
   */
  public Run(Plan unlisted, Observer observer) throws IOException {
    this.observer = observer;
    RunOptions options = unlisted.options();
    String detachedAs = options.detachedAs();
    publication =
        new Publication(
            options.project(),
            options.destination(),
            requireNonNullElseGet(detachedAs, RunFolder::newId));
    RunFolder folder = publication.folder();
    if (detachedAs == null
        && !options.arguments().isEmpty()
        && unlisted.selected().stream().anyMatch(Runtimes::needsJob)) {
      Journal.write(options, folder);
    }
    edits = options.shard().isPresent() ? LocalEdits.of(unlisted) : Sharding.Edits.NONE;
    lab = new Lab(options.project(), folder.scratch(), observer);
    interruption =
        detachedAs == null
            ? new Interruption(lab::cancel)
            : new Detachment(Journal.cancelRequest(folder.path()), lab::cancel);
    Listings listings = new Listings(lab, folder.path());
    try {
      plan = unlisted.listedBy(listings);
      bases = new Bases(plan, listings, folder.scratch());
      fields =
          new StoredFields(
              lab.archive(),
              plan.ofAllShards().isEmpty()
                  ? Optional.empty()
                  : Optional.of(ProjectReferences.of(options.project())));
    } catch (IOException | RuntimeException e) {
      IOUtils.closeQuietly(lab, interruption);
      throw e;
    }
    CaseRunner runner =
        new CaseRunner(plan, lab, bases, fields, folder.path(), publication.hasCommit());
    pipeline =
        new Pipeline(
            plan.selected(),
            options.values().gating().kinds(),
            FailFast.around(runner::run, plan, folder.path(), lab::cancel));
    observer.planned(plan);
  }

  /** With the tests of its suites. */
  public Plan plan() {
    return plan;
  }

  public CaseResult execute(Case wanted) {
    JudgedCase judged = pipeline.take(wanted);
    CaseResult result = judged.result();
    results.add(result);
    judged.problem().ifPresent(problemsOfCases::add);
    judged.warnings().forEach(warning -> warningsOfCases.add(result.id() + ": " + warning));
    UncheckedAgreement.Why peerless =
        plan.selected().size() + plan.elsewhere().size() < plan.all().size()
            ? UncheckedAgreement.Why.LEFT_OUT
            : UncheckedAgreement.Why.ALONE;
    doubt(peerless, judged.peerless(), result);
    doubt(UncheckedAgreement.Why.EXCUSED, judged.excused(), result);
    observer.finished(result);
    return result;
  }

  private void doubt(UncheckedAgreement.Why why, List<MetricResult> metrics, CaseResult result) {
    metrics.forEach(
        metric -> doubts.add(new UncheckedAgreement(why, Movement.subject(metric), result.id())));
  }

  /** Looks for gates that have vanished, and writes the reports. */
  public RunResult finish() throws IOException {
    Gaps gaps = Gaps.of(plan, results, this::hasToolsFor);
    IdleRules idle = IdleRules.of(plan, results);

    Review review =
        new Reviewer(plan, lab, bases, fields, publication.folder().scratch().resolve("review"))
            .of(results);
    List<Problem> problems =
        Stream.of(
                plan.problems(),
                problemsOfCases,
                gaps.problems(),
                idle.problems().stream().filter(problem -> !problem.isWarning()).toList(),
                plan.options().values().gating().objections(results),
                plan.options().values().gating().objection(review).stream().toList())
            .flatMap(List::stream)
            .toList();
    List<String> warnings =
        Stream.of(
                plan.warnings(),
                warningsOfCases,
                idle.problems().stream().filter(Problem::isWarning).map(Problem::message).toList(),
                UncheckedAgreement.warnings(doubts))
            .flatMap(List::stream)
            .toList();
    fields.close();
    lab.archive()
        .export(
            results.stream().flatMap(CaseResult::notableFiles).distinct().toList(),
            publication.folder().path());
    // The work folder of a failed case stays, to be looked into.
    if (results.stream().noneMatch(result -> result.verdict() == Verdict.FAILED)) {
      lab.discardFiles();
    }
    return publication.publish(
        new Publication.Content(
            RunResult.Origin.RUN,
            plan.options().values().repeatable(),
            results,
            problems,
            warnings,
            gaps.orphans(),
            review,
            plan.options().shard().map(shard -> sharding(shard, idle))),
        observer::published);
  }

  private Sharding sharding(Shard shard, IdleRules idle) {
    return new Sharding(
        shard.count(),
        Map.of(shard.index(), publication.folder().id()),
        plan.chosen().stream().map(wanted -> wanted.id().toString()).toList(),
        plan.options().values().terms(),
        edits,
        idle.inThisShard(),
        doubts);
  }

  /** Only looks for the tools: nothing is built or launched. */
  private boolean hasToolsFor(Case wanted) {
    String id = wanted.id().toString();
    try (Experiment experiment =
        lab.open(wanted, id, new CaseLog(publication.folder().scratch(), id))) {
      return experiment.machine().missing().isEmpty();
    } catch (CaseFailure | InputException | IOException couldNotRunEither) {
      return false;
    }
  }

  @Override
  public void close() throws IOException {
    try (interruption;
        publication;
        fields;
        pipeline) {
      lab.close();
    }
  }
}
