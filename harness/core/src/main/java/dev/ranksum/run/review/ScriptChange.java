package dev.ranksum.run.review;

import static java.util.stream.Collectors.toSet;

import dev.ranksum.experiment.inspect.Installed;
import dev.ranksum.launch.shell.Statement;
import dev.ranksum.text.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A shell script that fails if one of its commands does. Another is shown to fail as often if it
 * runs all that this one runs, and adds only programs.
 *
 * @param isCheck whether its arguments say what must hold. Those of a launch may change
 */
record ScriptChange(List<Statement> statements, boolean isCheck) {
  /** These neither check nor skip anything, unless they hold a substitution. */
  private static final Set<String> INERT = Set.of("echo", "printf", "export", "true", ":");

  private static final Pattern NO_PROGRAM = Pattern.compile("(-|\\d|\\w+=).*", Pattern.DOTALL);
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{?[!#]?(\\w+)");
  private static final Pattern DIVERSION = Pattern.compile(">++(?!&)|\\|");
  private static final Pattern ALREADY_SET = Pattern.compile("set( -[euxo]+| pipefail| errexit)+");

  /** With {@code control} if it can hide a failure. */
  private record Step(String text, boolean control) {}

  static ScriptChange ofLaunch(String script) {
    return new ScriptChange(Statement.allIn(script), false);
  }

  static ScriptChange ofCheck(String script) {
    return new ScriptChange(Statement.allIn(script), true);
  }

  /** What is not shown to be harmless in an edit of this script. */
  Optional<String> to(ScriptChange now) {
    Deque<Step> missing = new ArrayDeque<>(steps(variables()).toList());
    for (Step step : now.steps(variables()).toList()) {
      if (step.equals(missing.peek())) {
        missing.pop();
      } else if (step.control()) {
        return Optional.of("has a new " + Words.quoted(step.text()) + ", which can hide a failure");
      }
    }
    return missing.stream().findFirst().map(step -> "no longer has " + Words.quoted(step.text()));
  }

  /** How often it sends output to a file or through a pipe. */
  long diversions() {
    return diversionsIn(commands().map(Statement.Command::text))
        - diversionsIn(commands().flatMap(command -> command.words().stream()))
        + diversionsIn(statements.stream().flatMap(statement -> statement.joints().stream()));
  }

  private static long diversionsIn(Stream<String> texts) {
    return texts.flatMap(text -> DIVERSION.matcher(text).results()).count();
  }

  boolean isOneProgram() {
    return steps(Set.of()).map(Step::control).toList().equals(List.of(false));
  }

  /** Those that may decide what it runs: a step has them, or they go into another variable. */
  Set<String> variables() {
    List<String> steps = steps(Set.of()).map(Step::text).filter(VARIABLE.asPredicate()).toList();
    Stream<String> assignments =
        commands()
            .flatMap(command -> command.words().stream())
            .filter(word -> !steps.isEmpty() && Statement.ASSIGNMENT.matcher(word).matches());
    return Stream.concat(steps.stream(), assignments)
        .flatMap(text -> VARIABLE.matcher(text).results())
        .map(variable -> variable.group(1))
        .collect(toSet());
  }

  private Stream<Statement.Command> commands() {
    return statements.stream().flatMap(statement -> statement.commands().stream());
  }

  private Stream<Step> steps(Set<String> variables) {
    return statements.stream()
        .flatMap(
            statement ->
                statement.isSequence()
                    ? statement.commands().stream().flatMap(one -> step(one, variables).stream())
                    : Stream.of(whole(statement, variables)));
  }

  /** In a condition, a loop or the like, only the arguments of programs may change. */
  private Step whole(Statement statement, Set<String> variables) {
    StringBuilder text = new StringBuilder(statement.joints().get(0));
    for (int i = 0; i < statement.commands().size(); i++) {
      Statement.Command command = statement.commands().get(i);
      text.append(step(command, variables).map(Step::text).orElse(command.program().orElse("")))
          .append(statement.joints().get(i + 1));
    }
    return new Step(text.toString().replaceAll("[ \t]+", " ").replaceFirst("[\\s;]+$", ""), true);
  }

  /** Empty if the command has no bearing on whether the script fails. */
  private Optional<Step> step(Statement.Command command, Set<String> variables) {
    String call = String.join(" ", command.call());
    boolean control =
        (command.steers() && !ALREADY_SET.matcher(call).matches())
            || command.words().stream()
                .map(Statement.ASSIGNMENT::matcher)
                .anyMatch(word -> word.matches() && variables.contains(word.group(1)));
    if (control || command.asks() || (isCheck && !command.steers())) {
      return Optional.of(new Step(command.text(), control));
    }
    if (command.steers() || command.program().map(INERT::contains).orElse(true)) {
      return Optional.of(new Step(command.text(), false))
          .filter(step -> step.text().contains("(") || step.text().contains("`"));
    }
    return Optional.of(new Step(String.join(" ", programsIn(command.call())), false));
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
