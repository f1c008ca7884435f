package dev.ranksum.launch.shell;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * An outermost part of a shell text, such as a line or a whole loop.
 *
 * @param joints the text before each command, and then that after the last
 */
public record Statement(List<Command> commands, List<String> joints) {
  public static final Pattern ASSIGNMENT = Pattern.compile("(\\w+)(?:\\[.*?])?\\+?=(?s:.*)");

  private static final Pattern PASSES_FAILURE_ON =
      Pattern.compile("(?:[\\s;]|\\\\\n|&&|\\|(?!\\|)|#.*+)*+");

  /** The shell's words that steer it. A quoted name or a variable can be any of them. */
  private static final Pattern STEERS =
      Pattern.compile(
          "set|shopt|trap|exit|return|exec|eval|break|continue|wait|alias|coproc|logout|builtin|command|enable|source|\\.|read|unset|[^/]*[$`'\"\\\\][^/]*");

  /** A simple command. Its words leave out the redirections. */
  public record Command(String text, List<String> words) {
    /** The program and its arguments. */
    public List<String> call() {
      return words.stream().dropWhile(ASSIGNMENT.asMatchPredicate()).toList();
    }

    public Optional<String> program() {
      return call().stream().findFirst();
    }

    /** Whether it only asks a question, as {@code [ -f x ]} does. */
    public boolean asks() {
      return Guards.QUESTION.matcher(String.join(" ", call())).lookingAt();
    }

    /** Whether it may decide what runs, or what counts as a failure. */
    public boolean steers() {
      return program().filter(STEERS.asMatchPredicate()).isPresent();
    }
  }

  /** A text that cannot be read is one statement without commands. */
  public static List<Statement> allIn(String text) {
    return Guards.statementsOf(text);
  }

  /** Whether it is no more than commands that all run, and of which none may fail. */
  public boolean isSequence() {
    return joints.stream().allMatch(PASSES_FAILURE_ON.asMatchPredicate())
        && IntStream.range(0, commands.size())
            .noneMatch(i -> commands.get(i).asks() && joints.get(i + 1).contains("&&"));
  }
}
