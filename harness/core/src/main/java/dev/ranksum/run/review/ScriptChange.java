package dev.ranksum.run.review;

import dev.ranksum.experiment.inspect.Installed;
import dev.ranksum.text.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Compares two shell scripts, each of which fails if one of its commands does. The new one is shown
 * to fail as often if it runs all that the old one ran, and adds only programs.
 */
final class ScriptChange {
  private static final Pattern TOKEN =
      Pattern.compile(
          "#[^\\n]*+|(?:'[^']*+'|\"(?:[^\"\\\\]|\\\\.)*+\"|\\\\.|\\$\\([^()]*+\\)|[<>]&|&>|[^\\s;&|()])++|&&|\\|\\||[;&|()\\n]",
          Pattern.DOTALL);

  /** These pass a failure on. */
  private static final Set<String> JOINERS = Set.of("\n", ";", "&&", "|");

  private static final Set<String> OTHER_OPERATORS = Set.of("||", "&", "(", ")");

  /** The shell's own words, which decide what runs and what counts as a failure. */
  private static final Set<String> CONTROL =
      Set.of(
          "if",
          "then",
          "elif",
          "else",
          "fi",
          "for",
          "while",
          "until",
          "do",
          "done",
          "case",
          "esac",
          "!",
          "{",
          "}",
          "function",
          "set",
          "shopt",
          "trap",
          "exit",
          "return",
          "exec",
          "eval",
          "break",
          "continue",
          "wait",
          "alias",
          "select",
          "coproc",
          "logout",
          "builtin",
          "command",
          "enable",
          "source",
          ".");

  /** Before {@code &&}, these are conditions, and skip what follows. */
  private static final Set<String> TESTS =
      Set.of("[", "[[", "test", "command", "which", "type", "hash");

  /** These neither check nor skip anything. */
  private static final Set<String> INERT = Set.of("echo", "printf", "true", ":");

  private static final Pattern ASSIGNMENT = Pattern.compile("\\w+=.*", Pattern.DOTALL);
  private static final Pattern NO_PROGRAM = Pattern.compile("(-|\\d|\\w+=).*", Pattern.DOTALL);
  private static final Pattern VARIABLE = Pattern.compile("\"?[$`][^/]*");
  private static final Pattern HERE_DOCUMENT = Pattern.compile("(?<!<)<<(?!<)");
  private static final Pattern ALREADY_SET = Pattern.compile("set( -[euxo]+| pipefail| errexit)+");

  /** A command or an operator. */
  private record Step(String text, boolean control) {}

  private ScriptChange() {}

  /**
   * For a launch, whose programs may get other arguments. Returns what is not shown to be harmless.
   */
  static Optional<String> ofLaunch(String before, String now) {
    return between(stepsOf(before, false), stepsOf(now, false));
  }

  /** For a check, whose arguments say what must hold. */
  static Optional<String> ofCheck(String before, String now) {
    return between(stepsOf(before, true), stepsOf(now, true));
  }

  /** How often a script sends output to a file or through a pipe. */
  static long diversionsIn(String script) {
    return TOKEN
        .matcher(script)
        .results()
        .map(MatchResult::group)
        .filter(token -> token.equals("|") || token.matches("[^#'\"]*>(?!&).*"))
        .count();
  }

  static boolean isOneProgram(String script) {
    List<Step> steps = stepsOf(script, false);
    return steps.size() == 1 && !steps.get(0).control();
  }

  private static Optional<String> between(List<Step> before, List<Step> now) {
    Deque<Step> missing = new ArrayDeque<>(before);
    List<Step> added = new ArrayList<>();
    for (Step step : now) {
      if (step.equals(missing.peek())) {
        missing.pop();
      } else {
        added.add(step);
      }
    }
    return Optional.ofNullable(missing.peek())
        .map(step -> "no longer has " + Words.quoted(step.text()))
        .or(
            () ->
                added.stream()
                    .filter(Step::control)
                    .findFirst()
                    .map(
                        step ->
                            "has a new "
                                + Words.quoted(step.text())
                                + ", which can hide a failure"));
  }

  private static List<Step> stepsOf(String script, boolean withArguments) {
    List<Step> steps = new ArrayList<>();
    List<String> words = new ArrayList<>();
    for (String token :
        TOKEN
            .matcher(script.replace("\\\n", " ") + "\n")
            .results()
            .map(MatchResult::group)
            .toList()) {
      if (JOINERS.contains(token) || OTHER_OPERATORS.contains(token)) {
        command(words, withArguments, token.equals("&&")).ifPresent(steps::add);
        words.clear();
        if (OTHER_OPERATORS.contains(token)) {
          steps.add(new Step(token, true));
        }
      } else if (!token.startsWith("#")) {
        words.add(token);
      }
    }
    return steps;
  }

  private static Optional<Step> command(List<String> words, boolean withArguments, boolean guards) {
    String whole = String.join(" ", words);
    if (words.isEmpty() || ALREADY_SET.matcher(whole).matches()) {
      return Optional.empty();
    }
    Optional<String> program = words.stream().dropWhile(ASSIGNMENT.asMatchPredicate()).findFirst();
    // A variable can hold any of those words, and a here-document can swallow the lines after it.
    boolean control =
        HERE_DOCUMENT.matcher(whole).find()
            || program
                .filter(
                    name ->
                        CONTROL.contains(name)
                            || (guards && TESTS.contains(name))
                            || VARIABLE.matcher(name).matches())
                .isPresent();
    boolean substitutes = whole.contains("(") || whole.contains("`");
    if (!withArguments && !control && !substitutes && program.map(INERT::contains).orElse(true)) {
      return Optional.empty();
    }
    return withArguments
            || control
            || program.map(name -> TESTS.contains(name) || INERT.contains(name)).orElse(true)
        ? Optional.of(new Step(whole, control))
        : program.map(
            path ->
                new Step(
                    String.join(" ", programsIn(words.subList(words.indexOf(path), words.size()))),
                    false));
  }

  /**
   * The program, and if it is an interpreter or a launcher, what it starts. Folders are left out.
   */
  private static List<String> programsIn(List<String> words) {
    List<String> names = new ArrayList<>();
    for (String word : words) {
      if (names.isEmpty() || !NO_PROGRAM.matcher(word).matches()) {
        names.add(word.substring(word.lastIndexOf('/') + 1));
        if (!Installed.runsOthers(names.get(names.size() - 1))) {
          break;
        }
      }
    }
    return names;
  }
}
