package dev.ranksum.suite;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.ranksum.files.Text;
import dev.ranksum.launch.Launch;
import dev.ranksum.launch.Outcome;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.LaunchFailure;
import dev.ranksum.model.LaunchFailure.Symptom;
import dev.ranksum.model.spec.Criterion;
import dev.ranksum.model.spec.SuiteTest;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IOSupplier;

/** Finds whether a launch of a test has passed by its runner's criterion. */
public record TestEnding(TestScript script, Launch launch) {
  /** What the script leaves in the case's folder. */
  public static final Glob FILES = new Glob("ranksum-test");

  static final String AFTER = "after";
  private static final String MARKED = "printed what marks a failure: ";
  private static final int LONGEST_SEARCHED = 256 << 20;
  private static final Pattern SUMMARY = Pattern.compile("\\b\\d+ passed\\b|says PASSED");

  /** With {@code how} one of exit, signal, timeout, open and unstarted. */
  private record Status(String how, int code) {}

  /**
   * Fails the case unless the test has passed.
   *
   * @param late what follows the test's name if it has timed out
   * @param cause quotes what the test last said, as the end of a message
   */
  public void requirePass(IOSupplier<String> late, IOSupplier<String> cause) throws IOException {
    for (SuiteTest.Companion other : script.test().companions().get()) {
      if (other.mustPass()) {
        requireSetup(other.test());
      }
    }
    Optional<LaunchFailure> failure =
        judge(script.test().criterion(), status("own"), launch.outcome().stdout(), late, cause);
    if (failure.isPresent()) {
      throw failure.get().saying("the test " + failure.get().getMessage());
    }
    if (script.wanted().after() != null && status(AFTER).code() != 0) {
      throw new LaunchFailure(
          LaunchFailure.Ending.WRONG,
          "the step \"after\" failed with exit code " + status(AFTER).code() + cause.get());
    }
  }

  /**
   * For a launch that was cut short: what marks a failure is a wrong answer even then, also in a
   * setup.
   */
  public void requireNoMarkOfFailure() throws IOException {
    requireNoMark(script.test(), launch.outcome().stdout(), "the test ");
    for (SuiteTest.Companion other : script.test().companions().get()) {
      Path output =
          launch.written().get(FILES.text() + "/" + script.keyOf(other.test()) + ".output");
      if (other.mustPass() && output != null) {
        requireNoMark(
            other.test(), output, "the setup of its fixture, " + other.test().name() + ", ");
      }
    }
  }

  private static void requireNoMark(SuiteTest test, Path output, String who) throws IOException {
    Criterion criterion = test.criterion();
    if (!criterion.inverted() && !criterion.fail().isEmpty()) {
      Optional<String> bad = firstLine(criterion.fail(), textOf(output));
      if (bad.isPresent()) {
        throw new LaunchFailure(LaunchFailure.Ending.WRONG, who + MARKED + bad.get());
      }
    }
  }

  /** As in CTest, a setup that is skipped does not stop the test. */
  private void requireSetup(SuiteTest setup) throws IOException {
    String key = script.keyOf(setup);
    Path output = file(key + ".output");
    String last = Words.printable(Words.shortened(Text.lastLine(output), 240));
    Optional<LaunchFailure> failure =
        judge(
                setup.criterion(),
                status(key),
                output,
                () ->
                    "timed out after "
                        + Numbers.quantity(
                            script.wanted().timeoutOf(setup).toMillis() / 1e3, "s", 6)
                        + ". If it only needs longer, raise its timeout.",
                () -> last.isEmpty() ? "" : ": " + last)
            .filter(one -> one.ending() != LaunchFailure.Ending.SKIPPED);
    if (failure.isPresent()) {
      throw failure
          .get()
          .saying(
              "the test was not run, since the setup of its fixture, "
                  + setup.name()
                  + ", "
                  + failure.get().getMessage());
    }
  }

  /** The message is what follows the test's name in a sentence. */
  private static Optional<LaunchFailure> judge(
      Criterion criterion,
      Status status,
      Path output,
      IOSupplier<String> late,
      IOSupplier<String> cause)
      throws IOException {
    if (!status.how().equals("exit")) {
      return switch (status.how()) {
        case "timeout" -> stopped(Symptom.HANG, late.get());
        case "open" ->
            stopped(
                Symptom.HANG,
                "left a process running that kept its output open beyond its timeout. End that process, or send its output to a file.");
        case "signal" ->
            stopped(
                Symptom.CRASH,
                "was ended by a signal, with " + Outcome.describe(status.code()) + cause.get());
        default -> stopped("cannot start" + cause.get().replace("ranksum test error: ", ""));
      };
    }
    String text = criterion.readsOutput() ? textOf(output) : "";
    Optional<String> skip = firstLine(criterion.skip(), text);
    if (criterion.byEachRank()) {
      if (status.code() != 0) {
        return stopped(
            failureOfRanks(status, firstLine(criterion.pass(), text).isPresent(), cause.get()));
      }
      if (firstLine(criterion.pass(), text).isPresent()) {
        return Optional.empty();
      }
      if (skip.isEmpty()) {
        return wrong("ended its process with exit code 0 before it had a verdict");
      }
    }
    if (skip.isPresent() || criterion.skipCode().equals(OptionalInt.of(status.code()))) {
      return Optional.of(
          new LaunchFailure(
              LaunchFailure.Ending.SKIPPED,
              "skips itself"
                  + (skip.isPresent()
                      ? ": " + skip.get()
                      : " with exit code " + status.code() + cause.get())));
    }
    Optional<String> bad = firstLine(criterion.fail(), text);
    boolean good =
        criterion.pass().isEmpty()
            ? status.code() == 0
            : firstLine(criterion.pass(), text).isPresent();
    if ((good && bad.isEmpty()) != criterion.inverted()) {
      return Optional.empty();
    }
    if (criterion.inverted()) {
      return wrong("is meant to fail, and has not");
    }
    if (bad.isPresent()) {
      return wrong(MARKED + bad.get());
    }
    return status.code() != 0
        ? stopped("failed with exit code " + status.code() + cause.get())
        : wrong(
            "printed nothing that matches "
                + criterion.pass().stream()
                    .map(one -> Words.quoted(one.written()))
                    .collect(joining(" or "))
                + cause.get());
  }

  /** A failure that the runner has not reported came from outside the test's own verdict. */
  private static String failureOfRanks(Status status, boolean passed, String cause) {
    String reported = cause.replaceFirst("ranksum \\w+ error: ", "");
    if (!reported.equals(cause)) {
      return "failed" + reported;
    }
    String ending = Outcome.describe(status.code());
    if (!passed) {
      return "failed with " + ending + cause;
    }
    return "passed, but a process of it ended with "
        + ending
        + (SUMMARY.matcher(cause).find()
            ? ", and printed no cause. Look at what runs last, such as exit handlers and MPI_Finalize."
            : cause);
  }

  private static Optional<LaunchFailure> stopped(String message) {
    return stopped(Symptom.FAILURE, message);
  }

  private static Optional<LaunchFailure> stopped(Symptom symptom, String message) {
    return Optional.of(
        new LaunchFailure(LaunchFailure.Ending.STOPPED, message, symptom, Optional.empty()));
  }

  private static Optional<LaunchFailure> wrong(String message) {
    return Optional.of(new LaunchFailure(LaunchFailure.Ending.WRONG, message));
  }

  /** As CTest sees it: each line ends with a line feed alone. */
  private static String textOf(Path output) throws IOException {
    if (Files.size(output) > LONGEST_SEARCHED) {
      throw new CaseFailure(
          "the test printed more than "
              + (LONGEST_SEARCHED >> 20)
              + " MiB, which is too much to search for its patterns. Have it print less.");
    }
    String text = Files.readString(output, ISO_8859_1).replace("\r\n", "\n");
    return text.isEmpty() || text.endsWith("\n") ? text : text + "\n";
  }

  /**
   * The line on which the first match begins. RE2 takes linear time, and no stack, for the likes of
   * {@code (.|\\n)*}.
   */
  private static Optional<String> firstLine(List<Criterion.Expression> expressions, String text) {
    for (Criterion.Expression expression : expressions) {
      com.google.re2j.Matcher match =
          com.google.re2j.Pattern.compile(expression.regex()).matcher(text);
      if (match.find()) {
        int start = text.lastIndexOf('\n', match.start() - 1) + 1;
        byte[] line =
            text.substring(start, Math.max(start, text.indexOf('\n', start))).getBytes(ISO_8859_1);
        return Optional.of(Words.printable(Words.shortened(new String(line, UTF_8).strip(), 240)));
      }
    }
    return Optional.empty();
  }

  private Status status(String name) throws IOException {
    String[] words = Files.readString(file(name)).strip().split(" ", -1);
    return new Status(words[0], Integer.parseInt(words[1]));
  }

  private Path file(String name) {
    return Optional.ofNullable(launch.written().get(FILES.text() + "/" + name))
        .orElseThrow(
            () ->
                new CaseFailure(
                    "it is not known how the test ended, since its launch was cut short or its folder was emptied."));
  }
}
