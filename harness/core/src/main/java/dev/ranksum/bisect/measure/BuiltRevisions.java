package dev.ranksum.bisect.measure;

import static java.util.Objects.requireNonNull;

import dev.ranksum.experiment.Experiment;
import dev.ranksum.experiment.side.BuiltSide;
import dev.ranksum.experiment.side.CaseLog;
import dev.ranksum.launch.keep.KeptFolders;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.Defaults;
import dev.ranksum.model.InputException;
import dev.ranksum.model.spec.Case;
import dev.ranksum.run.base.Base;
import dev.ranksum.run.base.BaseCase;
import dev.ranksum.run.plan.Listings;
import dev.ranksum.text.Words;
import dev.ranksum.vcs.Revision;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The revisions of one case that are built. The two ends and the last few stay, since most
 * comparisons share one side.
 */
final class BuiltRevisions implements Closeable {
  /** Stands for the files as they lie on disk. */
  static final Revision WORK_TREE = Revision.of("work-tree");

  private static final int KEPT = 5;

  /**
   * A revision that is ready to be launched.
   *
   * @param last whether it has no recipe left to fall back on
   * @param shortened whether it has less than its own timeout
   */
  record Built(
      Experiment experiment,
      BuiltSide side,
      List<String> borrowed,
      boolean last,
      boolean shortened) {}

  private final BisectContext context;
  private final Case wanted;
  private final Map<Revision, Built> kept = new LinkedHashMap<>();
  private final Set<Revision> ends = new HashSet<>();
  private final Map<Revision, Integer> failures = new HashMap<>();

  /** What the two ends take from the work tree; null while those are being tried. */
  private @Nullable Set<String> borrowable;

  BuiltRevisions(BisectContext context, Case wanted) {
    this.context = context;
    Case.Schedule own = wanted.schedule();
    // A work folder is restored between launches only if the schedule allows several.
    this.wanted =
        wanted.with(
            new Case.Schedule(
                own.warmup(),
                own.min(),
                Math.max(own.max(), Defaults.FEWEST_SAMPLES),
                own.stated(),
                own.timeout(),
                own.budget(),
                own.falseAlarmRate()));
  }

  /**
   * From now on a revision may borrow nothing else. With today's recipe or today's generated files,
   * a commit would show today's loss, and be blamed for it.
   */
  void lendOnly(Set<String> borrowed) {
    if (borrowable == null) {
      ends.addAll(kept.keySet());
    }
    borrowable = Set.copyOf(borrowed);
  }

  /**
   * Builds a revision, unless that is done.
   *
   * @param timeout one that will do, if it is shorter than the revision's own
   * @throws CaseFailure if it cannot be had, or does not build
   */
  Built of(Revision revision, Optional<Duration> timeout) throws IOException {
    Built former = kept.get(revision);
    if (former != null && former.shortened() && timeout.isEmpty()) {
      discard(revision);
    }
    Built built = kept.remove(revision);
    if (built == null) {
      makeRoom();
      try {
        built = build(revision, timeout);
      } catch (CaseFailure | InputException e) {
        context.checkouts().discard(revision);
        throw new CaseFailure(String.valueOf(e.getMessage()), e);
      }
    }
    kept.put(revision, built);
    return built;
  }

  /**
   * A kept folder can serve the next commit only once its last has left. So with kept builds, only
   * the two sides of a comparison stay.
   */
  private void makeRoom() throws IOException {
    boolean incremental = wanted.preparation().uses().stream().anyMatch(Case.SharedBuild::keep);
    if (kept.size() == (incremental ? 2 : KEPT)) {
      discard(
          kept.keySet().stream()
              .filter(old -> incremental || !ends.contains(old))
              .findFirst()
              .orElseThrow());
    }
  }

  /**
   * Gives up a build whose launch has failed. Returns whether the revision has another recipe to
   * try.
   */
  boolean giveUp(Revision revision) throws IOException {
    Built built = requireNonNull(kept.get(revision));
    drop(revision);
    if (!built.last()) {
      failures.merge(revision, 1, Integer::sum);
    }
    return !built.last();
  }

  /** Ends a build whose launch has failed. The revision keeps its recipe. */
  void drop(Revision revision) throws IOException {
    requireNonNull(kept.get(revision)).side().logLastLaunch();
    discard(revision);
  }

  private Built build(Revision revision, Optional<Duration> timeout) throws IOException {
    List<BaseCase> recipes = recipesOf(revision);
    while (true) {
      int index = Math.min(failures.getOrDefault(revision, 0), recipes.size() - 1);
      boolean last = index == recipes.size() - 1;
      try {
        return build(revision, recipes.get(index), last, timeout);
      } catch (CaseFailure e) {
        if (last) {
          throw fromTheRoot(e, recipes.get(index).theirs());
        }
        failures.merge(revision, 1, Integer::sum);
      }
    }
  }

  /** The path of a checkout would fill the line, and is gone by the time that it is read. */
  private CaseFailure fromTheRoot(CaseFailure failure, Case built) {
    String root = built.preparation().sourceRoot() + "/";
    String message = String.valueOf(failure.getMessage()).replace(root, "");
    return new CaseFailure(KeptFolders.withoutPaths(message, context.options().project()), failure);
  }

  private List<BaseCase> recipesOf(Revision revision) throws IOException {
    if (revision.equals(WORK_TREE)) {
      return List.of(new BaseCase(wanted));
    }
    List<BaseCase> all =
        new Base(
                context.checkouts().of(revision),
                context.options(),
                new Listings(context.lab(), context.report()))
            .casesFor(wanted);
    if (all.isEmpty()) {
      throw new CaseFailure("it has no such test");
    }
    List<BaseCase> fair =
        all.stream()
            .filter(recipe -> borrowable == null || borrowable.containsAll(recipe.borrowed()))
            .toList();
    if (fair.isEmpty()) {
      throw new CaseFailure(
          "it would have to borrow "
              + Words.some(all.get(0).borrowed(), 3)
              + " from the work tree");
    }
    return fair;
  }

  private Built build(Revision revision, BaseCase recipe, boolean last, Optional<Duration> timeout)
      throws IOException {
    Case own = recipe.theirs();
    Case hurried =
        timeout
            .filter(shorter -> shorter.compareTo(own.timeout()) < 0)
            .map(shorter -> own.with(own.schedule().withTimeout(shorter)))
            .orElse(own);
    Experiment experiment =
        context
            .lab()
            .open(hurried, revision.name(), new CaseLog(context.report(), revision.name()));
    try {
      experiment.tell("building " + revision.name());
      return new Built(
          experiment,
          experiment.build(),
          recipe.borrowed(),
          last,
          !hurried.timeout().equals(own.timeout()));
    } catch (IOException | RuntimeException e) {
      end(experiment);
      throw e;
    }
  }

  private void discard(Revision revision) throws IOException {
    end(requireNonNull(kept.remove(revision)).experiment());
    context.checkouts().discard(revision);
  }

  private static void end(Experiment experiment) throws IOException {
    experiment.close();
    experiment.discardFolders();
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(kept.values().stream().map(Built::experiment).toArray(Closeable[]::new));
  }
}
