package dev.ranksum.experiment.side;

import dev.ranksum.collect.Collector;
import dev.ranksum.experiment.diagnosis.Checks;
import dev.ranksum.experiment.diagnosis.Diagnosis;
import dev.ranksum.launch.Launch;
import dev.ranksum.launch.Step;
import dev.ranksum.launch.stage.Task;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.LaunchFailure;
import dev.ranksum.model.spec.Case;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Launches a side's tasks, checks how each ended, and remembers the last for the log. */
final class Attempts {
  private final Case wanted;
  private final LaunchRules rules;
  private final List<Collector> collectors;
  private final PlaceFinder places;
  private final CaseLog log;
  private final List<String> retried = new ArrayList<>();
  private boolean hasPassed;
  private boolean wasCutOff;
  private Optional<Launch> last = Optional.empty();

  /** Of the last launch, if that has failed. */
  private Diagnosis diagnosis = Diagnosis.NONE;

  /** The files of the {@code collectors} may tell why a launch has failed. */
  Attempts(
      Case wanted, LaunchRules rules, List<Collector> collectors, PlaceFinder places, CaseLog log) {
    this.wanted = wanted;
    this.rules = rules;
    this.collectors = collectors;
    this.places = places;
    this.log = log;
  }

  Optional<Launch> last() {
    return last;
  }

  /** For a launch that is in the log, and whose files are about to go. */
  void forgetLast() {
    last = Optional.empty();
  }

  void logLast() throws IOException {
    if (last.isPresent()) {
      log("the last launch");
      if (last.get().after().isPresent()) {
        log.add(CommandRules.AFTER, last.get().after().get());
      }
    }
  }

  void log(String title) throws IOException {
    log.add(title, last.orElseThrow().outcome());
    log.add(title, diagnosis);
  }

  /** A launch that stops is tried again as the case allows. A wrong answer never is. */
  Launch launch(Task.Launcher launcher, Task task, boolean slowed, String what) throws IOException {
    for (int tries = 1; ; tries++) {
      last = Optional.empty();
      Launch launch = launcher.launch(task);
      last = Optional.of(launch);
      wasCutOff |= launch.written().containsKey(Step.CUT_OFF.text());
      diagnosis = Diagnosis.NONE;
      FailureCause cause =
          new FailureCause(launch.outcome(), Diagnosis.of(launch.written(), places));
      try {
        rules.requirePass(launch, cause, slowed, what);
        LaunchRules.failingAs(
            LaunchFailure.Ending.WRONG, () -> Checks.verify(wanted.checks(), launch));
        hasPassed = true;
        return launch;
      } catch (LaunchFailure e) {
        if (e.ending() == LaunchFailure.Ending.SKIPPED && (hasPassed || tries > 1)) {
          throw skippedLate(e);
        }
        if (e.ending() != LaunchFailure.Ending.STOPPED) {
          throw e;
        }
        diagnosis = cause.ranks();
        if (tries > wanted.expected().retries()) {
          throw explained(cause.diagnosed(e, places), launch, tries);
        }
        LaunchRules.failingAs(
            LaunchFailure.Ending.WRONG, () -> Checks.verifyAbsences(wanted.checks(), launch));
        rules.requireNoWrongAnswer(launch);
        log(what + ", which is tried again");
        retried.add(e.getMessage());
      }
    }
  }

  /** A skip must not undo what an earlier launch has shown. */
  private LaunchFailure skippedLate(LaunchFailure skip) {
    return new LaunchFailure(
        LaunchFailure.Ending.WRONG,
        Words.clause(skip.getMessage())
            + (hasPassed
                ? ". An earlier launch has passed. If the test can run only once, give it \"repetitions: 1\"."
                : ". The launch before has failed: " + retried.get(retried.size() - 1)));
  }

  /** For a launch that has passed and cannot be read. MPICH lets a rank exit early with 0. */
  LaunchFailure unreadable(CaseFailure why, Launch launch, String what) throws IOException {
    LaunchFailure failure = new LaunchFailure(LaunchFailure.Ending.WRONG, why.getMessage());
    Diagnosis ranks = Diagnosis.of(launch.written(), places);
    if (!ranks.hasAFailedRank()) {
      return failure;
    }
    diagnosis = ranks;
    FailureCause cause = new FailureCause(launch.outcome(), ranks);
    return cause.diagnosed(
        failure.saying(Words.clause(what + " did not reach MPI_Finalize" + cause.text()) + "."),
        places);
  }

  private LaunchFailure explained(LaunchFailure failure, Launch launch, int tries)
      throws IOException {
    LaunchFailure told = Profiles.explained(failure, collectors, launch);
    return tries == 1
        ? told
        : told.saying(Words.clause(told.getMessage()) + " (tried " + tries + " times)");
  }

  /** Whether any launch has passed. */
  boolean hasPassed() {
    return hasPassed;
  }

  /** Whether a process that a launch left behind could still have printed. */
  boolean wasCutOff() {
    return wasCutOff;
  }

  /** How each launch failed that was tried again. */
  List<String> retried() {
    return List.copyOf(retried);
  }
}
