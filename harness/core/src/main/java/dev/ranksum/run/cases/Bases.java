package dev.ranksum.run.cases;

import dev.ranksum.baseline.BaselineStore;
import dev.ranksum.experiment.reach.ReachFinder;
import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.model.baseline.Approval;
import dev.ranksum.model.baseline.BaselineFile;
import dev.ranksum.model.baseline.Scope;
import dev.ranksum.model.spec.Case;
import dev.ranksum.run.base.Base;
import dev.ranksum.run.plan.Listings;
import dev.ranksum.run.plan.OptionTable;
import dev.ranksum.run.plan.Plan;
import dev.ranksum.run.plan.RunOptions;
import dev.ranksum.run.reach.SourceChange;
import dev.ranksum.vcs.Checkouts;
import dev.ranksum.vcs.Fingerprints;
import dev.ranksum.vcs.Git;
import dev.ranksum.vcs.Revision;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** What a run's cases are held to: the stored baselines, and other revisions. */
public final class Bases {
  private final RunOptions options;
  private final Listings listings;
  private final BaselineStore store;
  private final Function<Case, List<String>> testbedsByCase;
  private final Checkouts checkouts;
  private final Map<Checkouts.Checkout, Base> read = new ConcurrentHashMap<>();
  private final Optional<Base> against;
  private final Optional<ReachFinder> reach;
  private final Fingerprints fingerprints = new Fingerprints();

  /** Checks out what {@code --against} names, into {@code scratch}. */
  public Bases(Plan plan, Listings listings, Path scratch) throws IOException {
    this.listings = listings;
    options = plan.options();
    store = new BaselineStore(options.project());
    testbedsByCase = store.testbedsByCase();
    checkouts = new Checkouts(options.project(), scratch.resolve("revisions"));
    String name = options.against().orElse(null);
    against =
        name == null || plan.ofAllShards().isEmpty()
            ? Optional.empty()
            : Optional.of(baseIn(checkouts.named(name)));
    // The files are compared before a build can add any.
    reach =
        fork()
            .or(() -> against)
            .flatMap(base -> SourceChange.follow(project(), base.checkout().root()));
  }

  /** The commit where this revision branched off that of {@code --against}, if git knows it. */
  public Optional<Base> fork() throws IOException {
    return at(
        against.map(base -> base.checkout().commit()).flatMap(new Git(project().root())::forkOf));
  }

  /** It follows the lines that differ from the base. Empty if none does. */
  public Optional<ReachFinder> reach() {
    return reach;
  }

  /** The revision that {@code --against} names. */
  public Optional<Base> against() {
    return against;
  }

  /**
   * The revision that last changed a baseline file.
   *
   * @throws Checkouts.Unavailable with the reason, if there is none to be had
   */
  Base thatApproved(BaselineFile file) throws IOException {
    return baseIn(checkouts.thatApproved(file.path()));
  }

  /** The commit that first had an approval in a case's file, under any name of its scenario. */
  public Optional<String> commitThatBrought(Approval approval, Case wanted, Scope scope) {
    return new Git(project().root())
        .firstWith(
            approval.run(),
            BaselineStore.pathsOf(wanted, scope).stream()
                .map(project().baselines()::resolve)
                .toList());
  }

  /** The commit that an approval's run had, if that had no uncommitted changes and is at hand. */
  Optional<Base> thatRan(Approval approval) throws IOException {
    return at(
        Optional.ofNullable(approval.commit())
            .filter(id -> id.equals(Git.withoutDirt(id)))
            .flatMap(new Git(project().root())::commitOf));
  }

  /** Empty if git cannot give its files, as in a partial clone without a network. */
  public Optional<Base> at(Optional<String> commit) throws IOException {
    try {
      return commit.isEmpty()
          ? Optional.empty()
          : Optional.of(baseIn(checkouts.of(Revision.of(commit.get()))));
    } catch (InputException unavailable) {
      return Optional.empty();
    }
  }

  private Base baseIn(Checkouts.Checkout checkout) {
    return read.computeIfAbsent(checkout, unused -> new Base(checkout, options, listings));
  }

  /** Whether a suspected slowdown is settled beside the approved revision. */
  boolean confirms() {
    return against.isEmpty() && !options.values().isOn(OptionTable.NO_CONFIRM);
  }

  Listings listings() {
    return listings;
  }

  Project project() {
    return options.project();
  }

  BaselineStore store() {
    return store;
  }

  Fingerprints fingerprints() {
    return fingerprints;
  }

  /** The testbeds on which a case has a baseline. */
  List<String> testbedsOf(Case wanted) {
    return testbedsByCase.apply(wanted);
  }

  /** Whether any timing of a case can be held to something, and so raise a false alarm. */
  boolean canJudgeTimingsOf(Case wanted) {
    return against.isPresent() || !testbedsOf(wanted).isEmpty();
  }
}
