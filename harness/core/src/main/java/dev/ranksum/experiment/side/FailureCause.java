package dev.ranksum.experiment.side;

import dev.ranksum.experiment.diagnosis.Diagnosis;
import dev.ranksum.experiment.diagnosis.Frame;
import dev.ranksum.experiment.diagnosis.LastWords;
import dev.ranksum.launch.Outcome;
import dev.ranksum.launch.Output;
import dev.ranksum.launch.shell.FailedLine;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.LaunchFailure;
import dev.ranksum.model.LaunchFailure.Symptom;
import dev.ranksum.model.Location;
import dev.ranksum.profile.code.Place;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** Says why a step has failed, from how it ended, what it printed and what its ranks have told. */
record FailureCause(Outcome outcome, Diagnosis ranks) {
  /** Ends the message of a timeout that shows no other cause. */
  static final String MORE_TIME = " If it only needs longer, raise its timeout.";

  private static final int SIGABRT = 6;

  /** How a shell reports SIGILL, SIGABRT, SIGBUS, SIGFPE and SIGSEGV. */
  private static final Set<Integer> CRASHES = Set.of(132, 134, 135, 136, 139);

  private static final Map<String, String> ADVICE =
      Map.of(
          "required file not found",
          "Does the script have Windows line ends, or name an interpreter that is missing?",
          "Unable to find executable",
          "Does the build make it? Add its target to the build's command, as in: cmake --build . --target all tests",
          "dlopen failed",
          "Was the program built with smpicc?",
          "are already filled",
          "To spawn more processes than there are cores, add --oversubscribe to launcher_args. Open MPI 5 then pins no rank.");

  /** For a step whose ranks are not watched. */
  FailureCause(Outcome outcome) {
    this(outcome, Diagnosis.NONE);
  }

  /** Fails the case unless the step succeeded. */
  void requireSuccess(String what, Duration timeout) throws IOException {
    if (outcome.flooded()) {
      throw new CaseFailure(
          what
              + " was stopped, since it printed more than "
              + (Output.LIMIT >> 30)
              + " GiB"
              + sentence(text())
              + " If it must print so much, send that to a file.");
    }
    if (outcome.timedOut()) {
      throw new CaseFailure(what + " " + timedOut(timeout));
    }
    if (!outcome.succeeded()) {
      String hint = text();
      String ending = withLine(hint, outcome.failedLine());
      // Under the settings of Aborts, MPICH's exit code is that of SIGABRT, and not the program's.
      OptionalInt aborted = Aborts.exitCodeIn(CaseLog.end(outcome.stderr()));
      if (aborted.isPresent() && outcome.status() % 128 == SIGABRT) {
        throw aborted.getAsInt() == 0
            ? abortedWithZero(what)
            : new CaseFailure(what + " failed with exit code " + aborted.getAsInt() + ending);
      }
      // A launcher's own exit codes do not mean what a shell's do.
      throw new CaseFailure(
          what
              + " failed with "
              + (hint.matches(".*\\bmpi(run|exec)\\b.*")
                  ? "exit code " + outcome.status()
                  : Outcome.describe(outcome.status()))
              + ending);
    }
  }

  /** A deadlock fails a launch as its timeout would have, whatever the launch then exits with. */
  void requireNoDeadlock(String what) throws IOException {
    if (ranks.isDeadlock()) {
      throw new LaunchFailure(
          LaunchFailure.Ending.STOPPED, what + " hung in a deadlock" + whereItHung());
    }
  }

  /** What follows the name of a step that ran out of time. */
  String timedOut(Duration timeout) throws IOException {
    return "timed out after "
        + Numbers.quantity(timeout.toMillis() / 1e3, "s", 6)
        + whereItHung()
        + (ranks.showsAStandstill() || words().trouble().isPresent() ? "" : MORE_TIME);
  }

  private String whereItHung() throws IOException {
    return sentence(
        ranks.clause().map(clause -> ": " + clause).orElse("")
            + words().trouble().map(quote -> ". It had printed: " + quote.text()).orElse(""));
  }

  /** The same failure, with its symptom and its line. */
  LaunchFailure diagnosed(LaunchFailure failure, Frame.Finder finder) throws IOException {
    LastWords words = words();
    boolean hung = outcome.timedOut() || ranks.isDeadlock() || failure.symptom() == Symptom.HANG;
    boolean crashed =
        ranks
            .isCrash()
            .orElse(
                failure.symptom() == Symptom.CRASH
                    || words.showsACrash()
                    || (CRASHES.contains(outcome.status()) && !words.showsAnAbort()));
    Optional<Location> ofRanks = ranks.place();
    Optional<Location> place = ofRanks;
    Optional<Place> quoted =
        (hung ? words.trouble() : words.cause()).flatMap(LastWords.Quote::place);
    // Ranks that hang after an error are not to blame for it.
    if ((hung || place.isEmpty()) && quoted.isPresent()) {
      place =
          finder.frames(Map.of(quoted.get(), 1.0)).values().stream()
              .flatMap(frame -> frame.location().stream())
              .findFirst()
              .or(() -> ofRanks);
    }
    return new LaunchFailure(
        failure.ending(),
        failure.getMessage(),
        hung ? Symptom.HANG : crashed ? Symptom.CRASH : Symptom.FAILURE,
        place);
  }

  private static String withLine(String hint, Optional<FailedLine> failed) {
    return failed
        .filter(line -> !line.text().isEmpty())
        .map(
            line ->
                "%s It stopped at line %d%s: %s. If that may fail, put \"|| true\" after it."
                    .formatted(
                        sentence(hint),
                        line.number(),
                        line.inSetup() ? " of the setup" : "",
                        Words.printable(Words.shortened(line.text(), 120))))
        .orElse(hint);
  }

  private static String sentence(String hint) {
    return hint.matches(".*[.?!]") ? hint : hint + ".";
  }

  CaseFailure abortedWithZero(String what) throws IOException {
    return new CaseFailure(what + " was ended by MPI_Abort with code 0" + text());
  }

  /** The end of a message; empty if nothing is known. */
  String text() throws IOException {
    Optional<String> rank = ranks.clause();
    String quote =
        words()
            .cause()
            .filter(found -> rank.isEmpty() || !found.isNotice())
            .map(found -> ": " + found.text() + advice(found.line()))
            .orElse("");
    return rank.map(
            clause ->
                quote.isEmpty() ? ": " + clause : sentence(quote) + " R" + clause.substring(1))
        .orElse(quote);
  }

  private LastWords words() throws IOException {
    return LastWords.of(outcome, ranks);
  }

  private static String advice(String line) {
    return ADVICE.entrySet().stream()
        .filter(entry -> line.contains(entry.getKey()))
        .map(entry -> (line.endsWith(".") ? " " : ". ") + entry.getValue())
        .findFirst()
        .orElse("");
  }
}
